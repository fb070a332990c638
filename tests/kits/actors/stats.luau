--[[ file statuses.mwl
[status]
  id=haste
  duration=2
  [effect]
    apply_to=speed
    multiply=2
  [/effect]
[/status]
]]
local actors = require("@clew/actors")

local runs = 0
local stats = actors.StatBlock.new({
    base = { might = 10, speed = 1 },
    derived = {
        attack = function(s)
            runs += 1
            return s.might / 4
        end,
        rage = function(s)
            return s.attack * 2
        end,
    },
})

-- Adds come before multiplies, whichever came first, and nothing is rounded.
stats:addModifier({ stat = "might", op = "multiply", value = 2, source = "ring" })
local potion = stats:addModifier({ stat = "might", value = 5 })
stats:addModifier({ stat = "attack", value = 1, source = "ring" })
wait()
print(stats:get("might"), stats:get("attack"), stats:get("rage"), stats:base("might")) --> 30 8.5 17 10
print(stats:get("attack"), runs) --> 8.5 1

-- The last set wins: by order, and then by age.
stats:addModifier({ stat = "might", op = "set", value = 1, order = 1, source = "hex" })
stats:addModifier({ stat = "might", op = "set", value = 2, order = 1, source = "hex" })
stats:addModifier({ stat = "might", op = "set", value = 3, source = "hex" })
print(stats:get("might"), stats:removeSource("hex"), stats:removeSource("ring")) --> 2 3 2
print(stats:removeModifier(potion), stats:removeModifier(potion), stats:get("rage")) --> true false 5
stats:addModifier({ stat = "luck", value = 7 })
print(stats:get("luck"), stats:addBase("might", 2), stats:get("attack")) --> 0 12 3

-- A status's modifiers last exactly as long as its entry in the clock, and a second dose replaces the first.
local clock = actors.TurnClock.new()
local first = actors.applyStatusEffect(stats, clock, "haste")
local second = actors.applyStatusEffect(stats, clock, "haste")
print(first.active, second.remaining, stats:get("speed")) --> false 2 2
clock:advance()
wait()
print(stats:get("speed")) --> 2
clock:advance()
print(stats:get("speed"), second.active) --> 1 false
local third = actors.applyStatusEffect(stats, clock, "haste", { duration = 9 })
print(third:cancel(), third:cancel(), stats:get("speed"), #clock.effects) --> true false 1 0

local wand = actors.Charges.new(2, 3)
print(wand.current, wand:advance(100), wand:spend(3), wand:spend(2)) --> 2 0 false true
print(wand:advance(2), wand:advance(), wand:advance(50), wand.current, wand.progress) --> 0 1 1 2 0

print(actors.roll("3d1+2"), actors.skillCheck(4, 7, "3")) --> 5 true 0 3
print(actors.skillCheck(4, 8, "3")) --> false -1 3
print(pcall(actors.roll, "two")) --> false 'two' is not dice such as 2d6+1, with numbers up to a million
local seen = {}
for _ = 1, 200 do
    seen[actors.roll("2d3-1")] = true
end
print(#seen, seen[0]) --> 5 nil

-- Whatever comes and goes, a stat is its base plus its adds, times its multiplies, and what derives from it follows.
local block = actors.StatBlock.new({
    base = { might = 3 },
    derived = {
        attack = function(s)
            return s.might + 1
        end,
    },
})
local worn = {}
for _ = 1, 200 do
    local place = `ring{random.integer(6)}`
    if worn[place] then
        block:removeSource(place)
        worn[place] = nil
    else
        worn[place] =
            { stat = "might", op = random.pick({ "add", "multiply" }), value = random.integer(4), source = place }
        block:addModifier(worn[place])
    end
    local sum, product = 3, 1
    for _, each in worn do
        sum += if each.op == "add" then each.value else 0
        product *= if each.op == "multiply" then each.value else 1
    end
    assert(block:get("attack") == sum * product + 1 and block:get("might") == sum * product)
end
