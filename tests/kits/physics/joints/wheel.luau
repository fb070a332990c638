require("@clew/physics")
things.new("rigidBody", { type = "static", y = 110, w = 2000, h = 20, friction = 1 })
local car = things.new("rigidBody", { y = 70, w = 80, h = 10 })
local axles = {}
for i, x in { -30, 30 } do
    local wheel = things.new("rigidBody", { x = x, y = 90, radius = 10, friction = 1 })
    axles[i] = things.new("joint", { type = "wheel", body = wheel, other = car, motorSpeed = 360, frequency = 8 })
end

local function dangle(x, max)
    local wheel = things.new("rigidBody", { x = x, y = -200, radius = 10 })
    return things.new("joint", { type = "wheel", body = wheel, frequency = 1, damping = 1, max = max })
end
local free, limited = dangle(0), dangle(100, 5)
wait(2)
-- A turn in a second is 2π × 10.
print(math.round(car.vx), math.round(axles[1].body.spin), math.abs(car.rotation) < 1) --> 63 360 true
-- A spring sags by g / (2π f)².
print(math.round(free.position), math.round(limited.position)) --> 16 5
