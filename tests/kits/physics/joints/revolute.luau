require("@clew/physics")
local function arm(y, joint)
    joint.body = things.new("rigidBody", { x = 32, y = y, w = 64, h = 16, spinDrag = 0 })
    joint.anchor = { 0, y }
    return things.new("joint", joint)
end

-- An arm has a mass of 1, so holding it level takes a torque of 640 × 32 = 20,480.
local limited = arm(0, { min = -10, max = 30 })
local driven = arm(200, { motorSpeed = -90 })
local strong = arm(400, { motorSpeed = 0, maxForce = 22000 })
local weak = arm(600, { motorSpeed = 0, maxForce = 10240 })
local stopped = arm(800, { motorSpeed = -90, min = -45 })
wait(1)
-- Box2D lets a hinge be up to two degrees past its limit.
print(math.abs(limited.position - 31) < 1.1, math.abs(stopped.position + 46) < 1.1) --> true true
print(math.round(driven.position), math.round(driven.body.y)) --> -90 168
print(math.abs(strong.position) < 1, math.round(strong.force), weak.position > 55) --> true 640 true

-- A small swing takes 2π √(L / g), which for this length is a second.
local length = 640 / (2 * math.pi) ^ 2
local bob = things.new("rigidBody", { x = 500, y = length, radius = 2, vx = 10, spinDrag = 0 })
things.new("joint", { body = bob, anchor = { 500, 0 } })
wait(0.5)
print(math.round(bob.vx)) --> -10
wait(0.5)
print(math.round(bob.vx)) --> 10
