-- As much happens in a second of game time at any speed.
for _, scale in { 1, 1.5, 3, 4, 8, 16 } do
    local scope = Scope.new()
    scope.timeScale = scale
    wait()
    local counts = {}
    local function count(index, pause)
        counts[index] = 0
        task.spawn(function()
            while true do
                pause()
                counts[index] += 1
            end
        end)
    end
    scope
        :spawn(function()
            count(1, function()
                wait(0.22)
            end)
            count(2, function()
                wait(0.05)
            end)
            count(3, function()
                task.delay(0.22, function() end):wait()
            end)
            count(4, function()
                Step.seq({ Step.wait(0.62), Step.wait(0.62) }):run()
            end)
            local thing = things.new("rect")
            count(5, function()
                thing:tween({ x = 1 }, 0.62):wait()
            end)
            wait(10.01)
            print(table.unpack(counts))
        end)
        :wait()
    scope:close()
end
--> 42 200 42 7 15
--> 42 200 42 7 15
--> 42 200 42 7 15
--> 42 200 42 7 15
--> 42 200 42 7 15
--> 42 200 42 7 15

-- Steps that are shorter than a tick of the fast clock lose no time either.
for _, scale in { 1, 7, 14 } do
    local scope = Scope.new()
    scope.timeScale = scale
    scope
        :spawn(function()
            local counts, thing = { 0, 0, 0, 0 }, things.new("rect")
            local bodies = {
                function()
                    thing:tween({ x = counts[1] + 1 }, 0.05):wait()
                end,
                function()
                    Step.seq({ Step.wait(0.05), Step.wait(0.05) }):run()
                end,
                function()
                    Step.par({ Step.wait(0.1), Step.seq({ Step.wait(0.05) }) }):run()
                end,
            }
            for i, body in bodies do
                task.spawn(function()
                    for _ = 1, 100 do
                        body()
                        counts[i] += 1
                    end
                end)
            end
            task.spawn(Step.seq(table.create(
                100,
                Step.seq({
                    Step.wait(0.05),
                    function()
                        counts[4] += 1
                    end,
                })
            )))
            wait(7 / 3)
            wait(0.01)
            -- A step runs to the end of the tick before any script does.
            print(counts[1], counts[2], counts[3], counts[4] == (140 + scale) // 3)
        end)
        :wait()
    scope:close()
end
--> 46 23 23 true
--> 46 23 23 true
--> 46 23 23 true

-- A task that is cancelled by the step that it waits for goes no further, and a tween cuts no corner.
time.scale = 16
local foe, hits = things.new("rect", { x = -500 }), 0
foe:spawn(function()
    while true do
        Step.seq({
            Step.wait(0.05),
            function()
                hits += 1
                if hits == 8 then
                    foe:destroy()
                end
            end,
        }):run()
    end
end)
local runner, touches = things.new("rect", { x = 1000, y = 1000, w = 4, h = 4 }), 0
things.new("rect", { x = 1200, y = 1200, w = 300, h = 300 }).touched:connect(function()
    touches += 1
end)
for _ = 1, 5 do
    for _, corner in { { x = 1400 }, { y = 1400 }, { x = 1000 }, { y = 1000 } } do
        runner:tween(corner, 0.2):wait()
    end
end
print(hits, touches) --> 8 0
