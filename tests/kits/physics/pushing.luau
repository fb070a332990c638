require("@clew/physics").gravityY = 0
local function bar(y, fixed)
    return things.new("rigidBody", { y = y, w = 64, h = 32, density = 3, spinDrag = 0, fixedRotation = fixed })
end

local struck = bar(0)
print(math.round(struck.mass, 3)) --> 6
print(math.round(things.new("rigidBody", { y = -500, radius = 32 }).mass, 2)) --> 3.14
struck:applyImpulse(600, 0)
print(math.round(struck.vx)) --> 100

-- Its moment of inertia is 6 (64² + 32²) / 12 = 2560, so 80 at 32 from the middle gives a radian a second.
local turned, locked = bar(200), bar(400, true)
turned:applyImpulse(0, 80, 32, 200)
locked:applyImpulse(0, 80, 32, 400)
print(math.abs(math.rad(turned.spin) - 1) < 0.02, locked.spin) --> true 0

local driven = bar(600)
for _ = 1, 30 do
    driven:applyForce(1200, 0)
    driven:applyTorque(2560)
    wait()
end
print(math.round(driven.vx), math.round(driven.spin)) --> 100 29
