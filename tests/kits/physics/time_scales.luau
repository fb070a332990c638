-- A body's velocity is in its own scope's seconds.
require("@clew/physics")
local function report(body)
    print(math.round(body.x), math.round(body.vx), math.round(body.vy))
end

local scopes, bodies = { Scope.new(), Scope.new(), Scope.new() }, {}
scopes[1].timeScale, scopes[3].timeScale = 0.5, 2
wait()
for i, scope in scopes do
    scope:spawn(function()
        bodies[i] = things.new("rigidBody", { y = i * 1000, vx = 100 })
    end)
end
local slow, usual, fast = table.unpack(bodies)
wait(0.5)
report(slow) --> 25 100 160
report(usual) --> 50 100 320
report(fast) --> 100 100 640

time.scale = 0.25
wait()
local x, vy = usual.x, usual.vy
for _ = 1, 60 do
    wait()
end
print(math.round(usual.x - x), math.round(usual.vy - vy)) --> 25 160
