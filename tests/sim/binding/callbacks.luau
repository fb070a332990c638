-- The engine calls these scripts back in the middle of its own work.

-- A condition that fails while its cutscene is being skipped.
local job = task.spawn(Step.seq({
    Step.wait(1),
    Step.when(function()
        return state.vars.gold > 10 --! main.luau:7
    end, Step.setFlag("rich")),
}))
job:finish()
print("after") --> after

-- Only the engine's copy of the argument still holds the second function.
local function churn()
    for i = 1, 300 do
        local _ = { i, tostring(i) }
    end
end
local function second()
    local length = #state.place
    return function()
        print("second", length) --> second 0
        return true
    end
end
local condition = {}
condition.all = {
    function()
        condition.all = nil
        churn()
        return true
    end,
    second(),
}
print(state.holds(condition)) --> true

-- A coroutine ends with the task that was inside it.
local routine = coroutine.create(function()
    wait(1)
end)
task.spawn(coroutine.resume, routine):cancel()
print(coroutine.status(routine)) --> dead

-- A local's name makes no difference.
local wait, rest = wait, wait
local function try(pause)
    return (pcall(pause))
end
print(try(function()
    wait(0.01, 2)
end) == try(function()
    rest(0.01, 2)
end)) --> true
