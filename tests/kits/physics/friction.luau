-- A sliding box loses μ g in a second, and stays on a slope whose tangent is under μ.
require("@clew/physics")
local function slider(y, ground, own)
    things.new("rigidBody", { type = "static", y = y + 15, w = 2000, h = 20, friction = ground })
    return things.new("rigidBody", { y = y, w = 40, h = 10, friction = own })
end
local function onSlope(x, degrees)
    local slope = things.new("rigidBody", { type = "static", x = x, y = 800, w = 300, h = 20, rotation = degrees })
    local box = things.new("rigidBody", { w = 40, h = 10, rotation = degrees })
    box.x, box.y = slope:toWorld(0, -15)
    return box
end

local rough, mixed, ice = slider(0, 0.5, 0.5), slider(100, 1, 0.0625), slider(200, 1, 0)
local gentle, steep = onSlope(0, 28), onSlope(500, 40)
wait(0.25)
rough.vx, mixed.vx, ice.vx = 300, 300, 300
local before = steep.vx
wait(0.5)
print(math.round(rough.vx), math.round(mixed.vx), math.round(ice.vx)) --> 140 220 300
-- 640 (sin 40° - 0.6 cos 40°) cos 40° / 2
print(math.abs(gentle.vx) < 0.1, math.round(steep.vx - before)) --> true 45
