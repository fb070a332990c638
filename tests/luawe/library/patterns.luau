print(("key = value"):match("^(%w+)%s*=%s*(%w+)$")) --> key value
print(("a.b"):find(".", 1, true)) --> 2 2
print(("f(a(b)c)d"):match("%b()"), ("THE (quick) fox"):find("%f[%a]%a+", 5)) --> (a(b)c) 6 10
print(("hello"):match("()ll()")) --> 3 5
print(("abc"):gsub("", "-")) --> -a-b-c- 4
print(("$a $b"):gsub("%$(%w)", { a = 1 })) --> 1 $b 2
print(("one two"):gsub("(%w)(%w*)", function(first, rest)
    return first:upper() .. rest
end, 1)) --> One two 1
for key, value in ("a=1, b=2"):gmatch("(%w)=(%d)") do
    wait()
    print(key, value)
end
--> a 1
--> b 2
print(pcall(string.find, "a", "[a")) --> false malformed pattern (missing ']')
