require("@clew/physics").gravityY = 0
local function throw(y, wall, own)
    things.new("rigidBody", { type = "static", x = 60, y = y, w = 20, h = 60, bounce = wall })
    return things.new("rigidBody", { y = y, radius = 8, vx = 200, bounce = own })
end
local dead, half, higher = throw(0, 0, 0), throw(100, 0, 0.5), throw(200, 0.8, 0.5)

-- In an elastic hit on three times its mass, a ball comes back at half its speed and passes on as much.
local cue = things.new("rigidBody", { y = 400, radius = 8, vx = 200, bounce = 1 })
local struck = things.new("rigidBody", { x = 60, y = 400, radius = 8, density = 3 })
wait(0.5)
print(math.abs(dead.vx) < 0.1, math.round(half.vx), math.round(higher.vx)) --> true -100 -160
print(math.round(cue.vx), math.round(struck.vx)) --> -100 100
