local box = things.new("rect")
local scene = Step.seq({
    Step.par({ Step.tween(box, { x = 10 }, 0.5), Step.wait(1) }),
    Step.setFlag("moved"),
    Step.when("moved", function()
        print("then", time.tick)
    end, function()
        print("else")
    end),
})
scene:run() --> then 60
print(box.x) --> 10

-- Skipping has the outcome of watching.
box.x, state.flags.moved = 0, nil
task.spawn(scene):finish() --> then 60
print(box.x, state.flags.moved) --> 10 true
