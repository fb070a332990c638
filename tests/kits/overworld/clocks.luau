--[[ file day.mwl
[schedule]
  id=year
  [time]
    id=day
    turns=4
  [/time]
  [time]
    id=night
    turns=2
    light=0
  [/time]
[/schedule]
[encounter_table]
  id=moor
  rate=0.5
  [encounter]
    id=hare
    level=2
    maxLevel=3
  [/encounter]
  [encounter]
    id=owl
    times=night
  [/encounter]
[/encounter_table]
]]
local overworld = require("@clew/overworld")

-- An effect ticks once however many turns pass, and is gone before it is told that it has expired.
local clock = overworld.TurnClock.new()
local poison
poison = clock:add({
    duration = 3,
    subject = "rat",
    tick = print,
    onExpire = function(who)
        print(who, "is well", clock:has(poison))
        clock:add({ duration = 0, subject = "late", tick = print })
    end,
})
clock:advance(2) --> 2 rat
wait()
clock:advance() --> 3 rat
--> rat is well false
clock:advance() --> 4 late
clock:advance()
local endless = clock:add({ id = "hunger", onExpire = error })
clock:advance(1000)
print(clock:find("hunger") == endless, clock:remove(endless), clock:has(endless), clock.turn) --> true true false 1005

local cycle = overworld.DayCycle.new("year")
print(cycle:advance(2), cycle.time.id, cycle.light) --> false day 0.5
print(cycle:advance(2), cycle.time.id, cycle.light, cycle.day) --> true night 0 1
wait()
cycle:skipTo("day")
print(cycle.turn, cycle.day, cycle:advance(6)) --> 6 2 true

local function census(time)
    local met = { hare = 0, owl = 0 }
    for _ = 1, 400 do
        local found = overworld.rollEncounter("moor", time)
        if found then
            met[found.id] += 1
            assert(found.id == "owl" or found.level == 2 or found.level == 3)
        end
    end
    return math.round(met.hare / 100), math.round(met.owl / 100)
end
print(census("day")) --> 2 0
print(census("night")) --> 1 1
print(overworld.rollEncounter({ rate = 1, encounter = {} })) --> nil

-- However the turns pass, each effect expires once, in the advance that uses up its duration.
local timer, due = overworld.TurnClock.new(), {}
local function expire(id)
    assert(due[id] <= timer.turn)
    due[id] = nil
end
for id = 1, 100 do
    local duration = random.integer(6)
    due[id] = timer.turn + duration
    timer:add({ duration = duration, subject = id, onExpire = expire })
    timer:advance(random.integer(0, 3))
    local left = 0
    for _, turn in due do
        assert(turn > timer.turn)
        left += 1
    end
    assert(#timer.effects == left)
end
