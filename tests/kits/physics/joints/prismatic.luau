require("@clew/physics")
local function slide(x, joint)
    joint.type, joint.body = "prismatic", things.new("rigidBody", { x = x, w = 32, h = 32 })
    return things.new("joint", joint)
end

local sloped = slide(0, { axis = 30 })
local limited = slide(400, { axis = 90, min = 0, max = 25 })
local lift = slide(500, { axis = -90, motorSpeed = 40, max = 30 })
local weak = slide(600, { axis = -90, motorSpeed = 40, maxForce = 440 })
sloped.body.spin = 90
wait(0.5)
-- g sin 30° for half a second is 160 along the rail.
print(math.round(sloped.body.vx), math.round(sloped.body.vy), math.abs(sloped.body.rotation) < 0.1) --> 139 80 true
print(math.round(limited.position), math.round(lift.position), math.round(lift.body.y)) --> 25 20 -20
print(math.round(weak.body.vy)) --> 100
wait(0.5)
print(math.round(lift.position)) --> 30
