-- Where Luawe differs from Luau on purpose.
print(math.round(3.14159, 2), math.round(1250, -2)) --> 3.14 1300

local t = { zebra = 1, apple = 2, 10, 20, mango = 3 }
t.apple = nil
t.kiwi = 4
wait()
local keys = {}
for key in t do
    table.insert(keys, key)
end
print(table.concat(keys, " ")) --> 1 2 zebra mango kiwi

local cards = {}
for i = 1, 40 do
    cards[i] = { rank = i % 2, id = i }
end
table.sort(cards, function(a, b)
    return a.rank < b.rank
end)
print(cards[1].id, cards[20].id, cards[21].id, cards[40].id) --> 2 40 1 39

print(tostring({})) --> table: 0x0000000000000001

local slow = setmetatable({}, {
    __index = function(_, key)
        wait()
        return key .. "!"
    end,
    __lt = function()
        wait()
        return true
    end,
})
local other = setmetatable({}, getmetatable(slow))
print(slow.now, slow < other, time.tick) --> now! true 3
