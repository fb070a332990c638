local battle = require("@clew/battle")

local function curve(stage)
    assert(stage ~= 0)
    return if stage > 0 then 1 + stage / 2 else 2 / (2 - stage)
end
local stats = battle.StatBlock.new({ base = { attack = 10, speed = 8 } })
local stages = battle.StatStages.new(stats, 3, curve)
print(stages:change("attack", 2), stats:get("attack")) --> 2 20
wait()
print(stages:change("attack", 2), stages:change("attack", 1), #stats.modifiers) --> 1 0 1
print(stages:change("attack", -3), #stats.modifiers) --> -3 0
stats:addModifier({ stat = "speed", value = 2 })
stages:change("speed", -2)
stages:resetAll()
print(stats:get("speed"), stages:get("speed")) --> 10 0
print(battle.StatStages.new(stats, math.huge, curve):change("luck", 500)) --> 500

-- A stage and its multiplier never disagree.
for _ = 1, 300 do
    local stat = random.pick({ "attack", "speed" })
    local before = stages:get(stat)
    if random.chance(0.05) then
        stages:resetAll()
    else
        assert(stages:change(stat, random.integer(-4, 4)) == stages:get(stat) - before)
    end
    local stage = stages:get(stat)
    assert(math.abs(stage) <= 3 and stats:get(stat) == 10 * (if stage == 0 then 1 else curve(stage)))
end

local names = ""
for _, action in
    battle.battleOrder({
        { name = "a", speed = 5 },
        { name = "b", speed = 9 },
        { name = "c", speed = 1, priority = 1 },
        { name = "d", speed = 5 },
    })
do
    names ..= action.name
end
print(names) --> cbad
