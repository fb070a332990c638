require("@clew/physics")
local function hang(x, y, joint)
    joint.type, joint.otherAnchor = "distance", { x, 0 }
    joint.body = things.new("rigidBody", { x = x, y = y, w = 32, h = 32 })
    return things.new("joint", joint)
end

local prop = hang(0, -50, {})
local rope = hang(100, 20, { min = 0, length = 100 })
local spring = hang(200, 50, { frequency = 1, damping = 1 })
local tether = hang(300, 50, { frequency = 1, damping = 1, max = 55 })
wait(0.25)
print(math.round(rope.body.vy), math.round(rope.force)) --> 160 0
wait(1.75)
print(math.round(prop.body.y), math.round(prop.force)) --> -50 640
print(math.round(rope.position), math.round(rope.force)) --> 100 640
-- A spring sags by g / (2π f)².
print(math.round(spring.position), math.round(tether.position)) --> 66 55

rope.length = 60
wait(0.5)
print(math.round(rope.body.y)) --> 60
