-- Functions that wait inside steps lose no time on a fast clock, however they wait.
for _, scale in { 1, 2, 2.5, 7, 16 } do
    local scope = Scope.new()
    scope.timeScale = scale
    scope
        :spawn(function()
            local thing = things.new("rect")
            local function pause()
                wait(0.05)
            end
            local function glide()
                thing:tween({ x = thing.x + 1 }, 0.05):wait()
            end
            local counts = {}
            for i, step in
                {
                    Step.call(pause),
                    Step.seq({ pause, pause, Step.wait(0.05) }),
                    Step.seq({ glide, Step.wait(0.1) }),
                    Step.par({ pause, Step.wait(0.1) }),
                    Step.par({ Step.seq({ pause, pause }), pause, Step.wait(0.05) }),
                }
            do
                counts[i] = 0
                task.spawn(function()
                    while true do
                        step:run()
                        counts[i] += 1
                    end
                end)
            end
            wait(601 / 60)
            print(table.unpack(counts))
        end)
        :wait()
    scope:close()
end
--> 150 54 60 100 75
--> 150 54 60 100 75
--> 150 54 60 100 75
--> 150 54 60 100 75
--> 150 54 60 100 75

-- Nor do tweens on a clock that moves by fractions.
for _, scale in { 1, 0.7, 1.5, 2.5, 7.5 } do
    local scope = Scope.new()
    scope.timeScale = scale
    scope
        :spawn(function()
            local thing, rounds = things.new("rect"), 0
            task.spawn(function()
                while true do
                    thing:tween({ x = rounds }, 0.05):wait()
                    rounds += 1
                end
            end)
            wait(301 / 60)
            print(rounds)
        end)
        :wait()
    scope:close()
end
--> 100
--> 100
--> 100
--> 100
--> 100
