local function mark(name)
    print(name, time.tick)
end
task.spawn(function(name)
    mark(name) --> spawned 0
    wait(0.5)
    mark("half")
end, "spawned")
local doomed = task.delay(0.1, function()
    mark("never")
end)
task.cancel(doomed)
wait()
mark("next") --> next 1

local rounds = 0
local timer = task.every(0.25, function()
    rounds += 1
end)
task.spawn(wait, 1):wait()
--> half 30
timer:cancel()
print(time.tick, rounds >= 3, timer.done) --> 61 true true

-- An error stops one task.
task.spawn(error, "only me") --! only me
print("still here") --> still here
