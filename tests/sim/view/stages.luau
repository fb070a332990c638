local ticks = 0
time.ticked:connect(function()
    ticks += 1
end)
stages.define({ name = "game", world = true })
stages.define({
    name = "splash",
    hold = 5,
    skippable = true,
    fade = 0.1,
    next = "game",
    enter = function()
        things.new("rect", { name = "logo" })
        wait(0.2)
        print(stages.current, ticks, state.holds({ stage = "splash" })) --> splash 0 true
    end,
    leave = Step.call(print, "leaving"),
})
stages.go("splash")
--< 30 down confirm
--< 31 up confirm
--> leaving
wait()
print(stages.current, stages.previous, things.find("logo"), time.tick) --> game splash nil 36

local before = ticks
stages.push(function()
    wait(1)
    print(ticks - before, stages.overlaid) --> 1 true
    stages.pop()
end)
wait(0.1)
print(stages.overlaid) --> false
