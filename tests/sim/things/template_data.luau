local ring = {}
ring.next = ring
local rules = table.freeze({ speed = 2 })
local object = setmetatable({}, {})
things.define(
    "orc",
    "rect",
    { data = { bag = { coins = {} }, ring = ring, again = ring, rules = rules, object = object } }
)
things.define("chief", "orc", { data = { rank = 2 } })

-- What one thing does to its data reaches no other, nor the template.
local a, b, chief = things.new("orc"), things.new("orc"), things.new("chief")
table.insert(a.data.bag, "axe")
table.insert(chief.data.bag.coins, 5)
print(#a.data.bag, #b.data.bag, #chief.data.bag, #things.new("orc").data.bag) --> 1 0 0 0
print(#chief.data.bag.coins, #b.data.bag.coins, #things.new("chief").data.bag.coins) --> 1 0 0

-- A copy has the shape of its original.
print(a.data.ring ~= ring, a.data.ring.next == a.data.ring, a.data.again == a.data.ring) --> true true true

-- Frozen tables, objects, and what is given to things.new are themselves.
print(a.data.rules == rules, a.data.object == object) --> true true
print(things.new("orc", { data = { ring = ring } }).data.ring == ring) --> true
