-- Closures and garbage: timers whose callbacks make more timers.
local fired, timers = 0, {}
local function schedule(delay, generation)
    local payload = { generation = generation }
    timers[#timers + 1] = function()
        delay = delay - 1
        if delay > 0 then
            return true
        end
        fired = fired + 1
        schedule(1 + (fired + payload.generation) % 4, payload.generation + 1)
        return false
    end
end
for i = 1, 1000 do
    schedule(i % 5, 0)
end
for _ = 1, 1500 do
    local due = timers
    timers = {}
    for _, timer in ipairs(due) do
        if timer() then
            timers[#timers + 1] = timer
        end
    end
end
print(fired)
