local roguelike = require("@clew/roguelike")

local scheduler = roguelike.Scheduler.new()
local function run(count, cost)
    local names = ""
    for _ = 1, count do
        names ..= scheduler:peek().name
        scheduler:spend(cost)
    end
    return names
end
local hare, tortoise, stone = { name = "h", speed = 2 }, { name = "t" }, { name = "s", speed = -1 }
print(scheduler:peek()) --> nil
scheduler:add(hare)
scheduler:add(tortoise)
scheduler:add(stone, 2)
wait()
-- A tie goes to whoever was queued longest ago, even at a cost of 0.
print(run(8, 1), scheduler.now) --> hththhst 2
print(scheduler:timeOf(stone), scheduler:timeOf({})) --> 3 nil
scheduler:postpone(hare, 1)
scheduler:postpone({}, 1)
print(run(4, 0), scheduler.now) --> sths 3
scheduler:postpone(hare, -2)
print(scheduler:peek().name, scheduler.now) --> h 3

-- One that dies in its own turn spends nobody else's.
scheduler:remove(hare)
scheduler:spend(1)
print(scheduler.size, scheduler:timeOf(tortoise), scheduler:timeOf(stone)) --> 2 3 3
scheduler:clear()
print(scheduler.now, scheduler.size) --> 0 0

-- Whatever is done, the order is by time and then by when each was last queued.
local model, serial = {}, 0
local function queued(actor, time)
    serial += 1
    model[actor] = { time = time, serial = serial }
end
for i = 1, 200 do
    local actor, delay = random.integer(6), random.integer(0, 2)
    if not model[actor] then
        scheduler:add(actor, delay)
        queued(actor, scheduler.now + delay)
    elseif random.chance(0.3) then
        scheduler:postpone(actor, delay)
        queued(actor, model[actor].time + delay)
    end
    local head = scheduler:peek()
    for _, turn in model do
        assert(model[head].time < turn.time or model[head].time == turn.time and model[head].serial <= turn.serial)
    end
    scheduler:spend(delay, 2)
    queued(head, scheduler.now + delay / 2)
    if i % 40 == 0 then
        wait()
    end
end

-- The window is inclusive, and two triggers in one turn both count.
local combo = roguelike.TriggerTracker.new(2)
print(combo:isActive(0), combo:trigger(1), combo:trigger(1), combo:trigger(3)) --> false 1 2 3
wait()
print(combo:isActive(5), combo:count(5), combo:isActive(6), combo:count(6)) --> true 3 false 0
print(combo:trigger(6), combo:trigger(7), combo:trigger(4)) --> 1 2 1
combo:reset()
print(combo:isActive(4), combo:trigger(4)) --> false 1

-- A streak is as long as the run of triggers behind it that has no gap wider than the window.
local turns, streak = {}, roguelike.TriggerTracker.new(2)
for i = 1, 200 do
    turns[i] = (turns[i - 1] or 0) + random.integer(0, 4)
    local first = i
    while first > 1 and turns[first] - turns[first - 1] <= 2 do
        first -= 1
    end
    assert(streak:isActive(turns[i]) == (first < i) and streak:trigger(turns[i]) == i - first + 1)
end
