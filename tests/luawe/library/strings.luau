--# selene: allow(bad_string_escape)
local name, n = "wörld", 2
print(`hello {name}, {n * 21} \{ok}`, #name, utf8.len(name)) --> hello wörld, 42 {ok} 6 5
print(
    "\65\x42\u{43}\z
       D",
    #[[
two]]
) --> ABCD 3
print(("abc"):upper():rep(2), ("hello"):sub(-3, -2), ("abc"):reverse(), ("abc"):byte(-1)) --> ABCABC ll cba 99
print(string.format("%5.2f|%-4d|%03x|%q|%s|%%|%e", 3.14159, 7, 255, 'a"b', "s", 1234.5)) -->  3.14|7   |0ff|"a\"b"|s|%|1.234500e+03
print(table.concat(("a,b,,c"):split(","), "|"), "a" < "b", "Z" < "a") --> a|b||c true true
print(string.unpack("<i2z", string.pack("<i2z", -2, "hi"))) --> -2 hi 6
print(utf8.char(0x1F600) == "\u{1F600}", utf8.codepoint(name, 2), utf8.offset(name, 3)) --> true 246 4
for at, code in utf8.codes("é!") do
    wait()
    print(at, code)
end
--> 1 233
--> 3 33
