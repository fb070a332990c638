local scope, ticks = Scope.new(), 0
local ball
scope:spawn(function()
    ball = things.new("circle", { vx = 60 })
    time.ticked:connect(function()
        ticks += 1
    end)
    wait(1)
    print("a second of its own", time.tick)
end)
wait(0.5)
scope.paused = true
local x, before = ball.x, ticks
wait(1)
print(math.round(x), ball.x == x, ticks == before) --> 30 true true
scope.paused = false
wait(1)
--> a second of its own 120
scope:close()
before = ticks
wait(0.1)
print(ball.alive, scope.open, ticks == before) --> false false true
