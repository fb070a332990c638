-- A child's members are in its parent's units, while it collides in the world's.
require("@clew/physics")
things.new("rigidBody", { type = "static", x = 400, y = 210, w = 2000, h = 20 })
local function boxIn(group)
    return things.new("rigidBody", { parent = things.new("group", group), w = 20, h = 20 })
end

local moved = boxIn({ x = 100, y = 150 })
local scaled = boxIn({ x = 300, y = 140, scale = 2 })
local turned = boxIn({ x = 500, y = 150, rotation = 90 })
wait(1)
print(math.round(moved.y), math.round(moved.centerY)) --> 40 190
print(math.round(scaled.y), math.round(scaled.centerY), math.round(scaled.mass / moved.mass)) --> 20 180 4
print(math.round(turned.x), math.round(turned.centerX), math.round(turned.centerY)) --> 40 500 190

-- A sleeper goes with its parent, and falls from there.
moved.parent.x, moved.parent.y = 150, 120
scaled.parent.scale = 1
wait(1)
print(math.round(moved.centerX), math.round(moved.y)) --> 150 70
print(math.round(scaled.y)) --> 50
