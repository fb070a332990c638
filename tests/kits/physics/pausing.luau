require("@clew/physics")
local scope = Scope.new()
local frozen
scope:spawn(function()
    frozen = things.new("rigidBody", { w = 100, h = 20, vx = 40 })
end)
wait(0.25)
scope.paused = true
local x, y = frozen.x, frozen.y
local rider = things.new("rigidBody", { x = x, y = y - 30, w = 10, h = 10 })
wait(1)
print(frozen.x == x, frozen.y == y, math.round(y - rider.y)) --> true true 15

-- It goes on at the speed that it had.
scope.paused = false
wait(0.25)
print(math.round(frozen.vx), math.round(frozen.vy), rider.vy > 100) --> 40 320 true

scope:close()
print(frozen.alive) --> false
