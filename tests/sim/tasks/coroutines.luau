local thread = coroutine.create(function(first)
    print("began", first)
    print("resumed", coroutine.yield())
    print("waited", math.round(task.wait(0.5), 2))
end)
task.spawn(thread, 1) --> began 1
wait()
task.spawn(thread, 2) --> resumed 2
wait(1) --> waited 0.5
print(coroutine.status(thread), (pcall(task.spawn, thread))) --> dead false

task.defer(print, "deferred")
print("first") --> first
wait() --> deferred

-- This is how libraries of signals wait.
local waiting = coroutine.running()
task.delay(0.1, function()
    task.spawn(waiting, "signalled")
end)
print(coroutine.yield()) --> signalled

local doomed = coroutine.create(function()
    wait(0.1)
    print("never")
end)
task.spawn(doomed)
task.cancel(doomed)
local before = os.clock()
wait(0.25)
print(coroutine.status(doomed), math.round(os.clock() - before, 2)) --> dead 0.25

for _, period in { 0.005, 0.04 } do
    local calls = 0
    local timer = task.every(period, function()
        calls += 1
    end)
    wait(2.01)
    timer:cancel()
    print(math.round(calls * period, 1))
end
--> 2
--> 2
