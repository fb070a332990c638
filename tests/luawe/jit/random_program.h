#pragma once

// Programs that mostly keep to their types, so that they are compiled, and sometimes do not, so that they exit.

#include "core/maths/random.h"

#include <map>

namespace clew::testing {

class RandomProgram {
public:
    explicit RandomProgram(u64 seed) : random_(seed) {}

    std::string write() {
        std::string text = prelude;
        // Each program leans on a few of the rules, so that some of its loops have no call in them.
        for (auto& [name, choices] : rules_) {
            for (size_t i = choices.size(); i-- > 2;) {
                if (random_.chance(0.4)) choices.erase(choices.begin() + static_cast<ptrdiff_t>(i));
            }
        }
        oddness_ = std::array{0.0, 0.0, 0.004, 0.02}[random_.below(4)];
        for (const u64 count = 2 + random_.below(5); functions_ < count; ++functions_)
            text += expand(fmt::format("local function f{}@function\n", functions_), 7);
        text += fmt::format("local all = {{ f0, f1, f{}, f{} }}\n", functions_ - 2, functions_ - 1);
        return text + finale;
    }

private:
    /// "@name" stands for one of that rule's choices. The first two are short, and end the nesting.
    std::string expand(std::string_view pattern, int depth) {
        std::string text;
        for (size_t at = 0; at < pattern.size();) {
            if (pattern[at++] != '@') {
                text += pattern[at - 1];
                continue;
            }
            const size_t end = std::min(pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at), pattern.size());
            text += choose(pattern.substr(at, end - at), depth - 1);
            at = end;
        }
        return text;
    }

    std::string choose(std::string_view rule, int depth) {
        if (rule == "f") return functions_ == 0 ? "leaf" : fmt::format("f{}", random_.below(functions_));
        if (rule == "digit") return std::to_string(1 + random_.below(9));
        if (rule == "body") {
            std::string text;
            for (u64 count = 1 + random_.below(depth > 4 ? 7 : 3); count > 0; --count)
                text += choose("do", depth) + ";\n";
            return text;
        }
        const bool isValue = rule == "num" || rule == "vec" || rule == "object" || rule == "list" || rule == "text";
        if (isValue && random_.chance(oddness_))
            return expand("(if round % 7 == @digit then @any else ", 2) + choose(rule, depth) + ")";
        const std::vector<std::string_view>& choices = rules_.at(rule);
        const bool isShort = depth <= 0 || (isValue && random_.chance(0.35));
        return expand(choices[random_.below(isShort ? std::min<size_t>(2, choices.size()) : choices.size())],
            isValue ? std::min(depth, 3) : depth);
    }

    static constexpr const char* prelude = R"(
local sum, round, shared = 0, 0, 1
global = 2
local function note(...)
    for i = 1, select("#", ...) do
        local text = tostring((select(i, ...)))
        for at = 1, math.min(#text, 60) do sum = (sum * 31 + text:byte(at)) % 1000003 end
    end
end
local Base = { y = 5 }
Base.__index = Base
local function new(x, class) return setmetatable({ x = x, z = 1 }, class or Base) end
function Base:get(n) return self.x + (n or 0) end
function Base:pair() return self.x, self.z end
function Base.__add(a, b) return new(a.x + b.x) end
function Base.__mul(a, b) return if type(a) == "number" then new(a - b.x) else new(a.x * b) end
function Base.__unm(a) return new(-a.x) end
local Derived = setmetatable({ __add = Base.__add, __mul = Base.__mul, __unm = Base.__unm }, Base)
Derived.__index = Derived
function Derived:get(n) return Base.get(self, n) * 2 end
function Derived.__eq(a, b) return a.x == b.x end
function Derived.__len() return 3 end
local Odd = { __index = function(_, key) return Base[key] end, __newindex = function(t, k, v) rawset(t, k, v) note(k) end }
Odd.__add, Odd.__mul, Odd.__unm = Base.__add, Base.__mul, Base.__unm
local objects = { new(1), new(2.5), new(3, Derived), setmetatable({ w = 0, z = 2, x = 4 }, Base), new(3, Derived), new(6, Odd) }
local oddities = { 0 / 0, 1 / 0, -0.0, 2 ^ 31, -2 ^ 31, 2 ^ 53, 1e300, 0.5, "7", "x", true, false, vector.one, objects[1], print }
local keys = { "x", "y", "z", "w", 1, 2, 3, 2.5, true, 100, -1, 0 }
local bytes, bag = buffer.create(64), {}
local function leaf(n, a) return n, a end
local function none() end
local function total(...)
    local all = 0
    for i = 1, select("#", ...) do all += tonumber(select(i, ...) or 1, 10) or 2 end
    return all
end
local function count(...) return select("#", ...), ... end
local function down(n) return if n > 0 then down(n - 1) + n else 0 end
local function upTo(n)
    local i = 0
    return function() i += 1 return if i <= n then i else nil, i * 2 end
end
)";

    static constexpr const char* finale = R"(
local function play()
    for turn = 1, 30 do
        round = turn
        for _, f in all do note(pcall(f, turn % 5, oddities[turn // 8 * 5 + 3], objects[turn // 5 % 6 + 1])) end
        if turn % 10 == 0 then wait() end
    end
end
local task = coroutine.wrap(function() play() return true end)
while not task() do end
note(shared, global, buffer.tostring(bytes))
print(sum)
)";

    std::map<std::string_view, std::vector<std::string_view>> rules_ = {
        {"function",
            {"(n1, a1, o1@more)\nlocal n2, n3, i, a2, s1, v1 = @digit, 0.5, 1, nil, 'ab', vector.create(1, 2, 3)\n"
             "local t1, o2, h1 = { 1, 2, 3, 4 }, objects[@digit % 3 + 1], record(@digit)\no1 = o1 or o2\n"
             "@body@loop\n@body@end\nend"}},
        {"more", {"", "", "", ", ...", ", extra"}},
        {"end", {"return @num, @any", "return n1 + n2 + n3, a2, v1", "return @num", "note(n1, n2, n3, a2, v1) return 1",
                    "return @f(@num, @any)", "return n2, @any, table.unpack(t1, 1, 3)"}},
        {"n", {"n1", "n2", "n3", "n2"}},
        {"num", {"@n", "@small", "(@num + @num)", "(@num - @num)", "(@num * @num)", "(@num / @num)", "(@num % @num)",
                    "(@num // @digit)", "(@num ^ 2)", "(@small ^ @small)", "(-@n)", "(@digit - @num)", "(@num / 4)",
                    "(@num % @digit)", "#@list", "#@text", "shared", "global", "round", "@object.x", "@object.y",
                    "(@object.w or 1)", "(@list[@index] or 0)", "(t1[1] or 0)", "@object:get(@num)", "@object:get()",
                    "@f(@num, @any)", "@f(@small)", "down(@digit)", "total(@num, @any, table.unpack(t1))",
                    "bit32.extract(@num, @digit, @digit)", "math.random()", "math.random(@small, @digit)",
                    "(table.find(t1, @num) or 0)", "(count(@any, @any))", "(if @test then @num else @num)",
                    "(@test and 1 or 0.25)", "math.@unary(@num)", "math.@binary(@num, @num)",
                    "math.max(@num, (leaf(@num)))", "math.min(@num, @object:pair())",
                    "math.clamp(@num, -@digit, @digit)", "math.lerp(@num, @num, @small)", "bit32.@bitwise(@num, @num)",
                    "bit32.@bitwise(@num, @digit)", "bit32.bnot(@num)", "buffer.read@encoding(bytes, @index)",
                    "buffer.len(bytes)", "@vec.@axis", "vector.dot(@vec, @vec)", "vector.magnitude(@vec)",
                    "(string.byte(@text, @index) or 0)", "(tonumber(@any or 1) or 2)", "h1.x", "@record.y",
                    "(table.remove(@list) or 0)", "(tonumber(bag[@key] or 0) or 0)", "assert(@num, 'no')",
                    "math.random(@digit)", "oddities[round % 8 + 1]"}},
        {"small", {"i", "@digit", "0", "-1", "0.5", "(i + 1)"}},
        {"index", {"i", "@digit % 4 + 1", "i + 1", "i - 1", "#t1", "round % 5", "i / 2", "i * 2", "@digit * 7"}},
        {"key", {"keys[i]or 1", "'x'", "keys[round % 12 + 1]", "@index", "@text", "o2", "@vec"}},
        {"unary", {"floor", "abs", "sqrt", "ceil", "sin", "round", "sign", "log"}},
        {"binary", {"min", "max", "atan2", "fmod", "pow"}},
        {"bitwise", {"band", "bxor", "bor", "lshift", "rshift", "arshift", "lrotate", "rrotate"}},
        {"encoding", {"u8", "f32", "i8", "i16", "u16", "i32", "u32", "f64"}},
        {"axis", {"x", "y", "z", "X"}},
        {"vec", {"v1", "vector.create(@n, @small)", "(@vec + @vec)", "(@vec - @vec)", "(@vec * @num)", "(@num * @vec)",
                    "(@vec / @num)", "(@vec // 2)", "(-@vec)", "(@vec * @vec)", "vector.normalize(@vec)",
                    "vector.cross(@vec, @vec)", "vector.zero", "(o2.v or v1)", "vector.create(@num, @num, @num)",
                    "(if @test then @vec else vector.one)"}},
        {"text", {"s1", "'word'", "type(@any)", "typeof(@any)", "(s1:sub(1, 3) .. @small)", "`{@small}-{@n}`",
                     "s1:upper()", "('x'):rep(70)"}},
        {"list",
            {"t1", "t1", "({ @num, @num, @num })", "({ @num, n = 1 })", "({ leaf(1, 2) })", "({ 1, nil, 3 })", "({})"}},
        {"object", {"o1", "o2", "new(@num)", "objects[(round + @digit) % 6 + 1]", "objects[round % 2 + 1]",
                       "(@object + @object)", "(@object * @digit)", "(2 * @object)", "(-@object)",
                       "setmetatable({ z = @small, x = @num, w = nil }, Derived)"}},
        {"record", {"h1", "record(round % 6)", "record(round // 3)"}},
        {"any", {"a1", "@n", "a2", "@num", "@vec", "@text", "@object", "@list", "nil", "@test", "(@any or @any)",
                    "(@any and @any)", "oddities[round % 16 + 1]", "bag[@key]", "@object[@key]", "h1.data", "h1",
                    "(none())", "@list[@index]"}},
        {"test", {"(@n < @small)", "(i % 2 == 0)", "(@num < @num)", "(@num <= @num)", "(@num > @digit)",
                     "(@num >= 0.5)", "(@num == @num)", "(@num ~= 1)", "(@any == @any)", "(@any == nil)",
                     "(@any ~= 'word')", "(not @any)", "(@test and @test)", "(@test or @test)", "(@object == @object)",
                     "(@vec == @vec)", "(@text < @text)", "(@text >= @text)", "(round > @digit * 3)",
                     "bit32.btest(@num, @digit)", "(type(@any) == 'number')", "(@record == h1)"}},
        {"do", {"@n = @num", "@n += @num", "local @n = @num", "n1, n2, n3 = n2, n3, n1", "a2 = @any", "local a1 = @any",
                   "a1, a2 = a2, a1", "v1 = @vec", "v1 += @vec", "s1 = @text", "o1 = @object", "t1 = @list",
                   "shared = @num", "global += 1", "o2.x = @num", "o1.x += 1", "o1.w = if @test then @num else nil",
                   "o2.v = @vec", "o1.z = @num", "t1[@index] = @num", "t1[#t1 % 20 + 1] = @num", "t1[@index] = nil",
                   "table.insert(@list, @num)", "t1[2] = @num", "bag[@key] = @any", "bag[@key] = nil", "h1.x = @num",
                   "h1.y += 1", "h1 = @record", "buffer.write@encoding(bytes, @index, @num)", "note(@any)",
                   "n2, a2 = @f(@num, @any, @object)", "n3, a1, a2 = count(leaf(@num))", "note(count(none()))",
                   "a1, a2 = pcall(@f, @num)", "if @test then\n@body end", "if @test then\n@body else\n@body end",
                   "if @test then\n@body elseif @test then\n@body end", "@loop", "@loop", "@loop", "do\n@body end",
                   "if @test and round % 4 == 0 then @end end", "if round % 9 == @digit then coroutine.yield() end",
                   "if round == @digit + 20 then wait() end", "if round == 17 and @test then error('at ' .. n1) end",
                   "local k = @n local function g(d) k += d return k + i end n2 = g(@num) + g(1)",
                   "a2 = function() return i, v1 end", "if round == 12 + @digit then Base.y = @num end",
                   "if round == 25 and @test then table.freeze(table.clone(t1)) end",
                   "if round == 28 and not table.isfrozen(o1) then table.freeze(o1) end",
                   "if round == 22 then kill(h1) end",
                   "if round == 15 then Derived.y = if Derived.y == 1 then nil else 1 end"}},
        {"loop", {"for i = 1, @digit do\n@body end", "for i = 1, #t1 do\n@body@leave end",
                     "for i = @digit, 1, -1 do\n@body@leave end", "for i = 0.5, 3, 0.75 do\n@body end",
                     "for i = 1, round / 7 do\n@body end", "for i = 3, 1, round % 2 - 2 do\n@body i += 1 end",
                     "for i, n3 in ipairs(@list) do\nif i > 9 then break end\n@body@leave end",
                     "for i, a2 in table.clone(t1) do\n@body end",
                     "for a1, a2 in pairs(table.clone(bag)) do\nn2 += 1 @leave end",
                     "for a1, a2 in pairs(@list) do\n@n += 1 @leave end",
                     "for a1 in bag do\nif @test then bag[a1] = nil end end",
                     "for i, n1 in upTo(@digit) do\n@body@leave end",
                     "for a1, a2, s1 in next, { x = 1, 2, y = v1 } do\nn3 += 1 end",
                     "local c = 0 while c < @digit do c += 1\n@body@leave end",
                     "local c = 0 repeat c += 1\n@body until c > 3 or @test"}},
        {"leave", {"", "if @test then break end\n", "if @test then continue end\n@body"}},
    };

    Random random_;
    u64 functions_ = 0;
    double oddness_ = 0;
};

} // namespace clew::testing
