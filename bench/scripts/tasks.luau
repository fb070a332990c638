-- Tasks: actors that each walk and rest in a coroutine.
local function rest(ticks)
    for _ = 1, ticks do
        coroutine.yield()
    end
end
local walked, actors = 0, {}
for i = 1, 500 do
    actors[i] = coroutine.create(function()
        while true do
            for _ = 1, 3 + i % 5 do
                walked = walked + 1
                coroutine.yield()
            end
            rest(i % 3)
        end
    end)
end
for _ = 1, 4000 do
    for i = 1, #actors do
        coroutine.resume(actors[i])
    end
end
print(walked)
