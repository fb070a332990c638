require("@clew/physics")
local function platform(x)
    local deck = things.new("rigidBody", { type = "kinematic", x = x, y = 110, w = 100, h = 20 })
    return deck, things.new("rigidBody", { x = x, y = 90, w = 20, h = 20 })
end
local belt, onBelt = platform(0)
local ferry, onFerry = platform(300)
local lift, onLift = platform(600)
wait(0.75)

belt.vx = 48
ferry:tween({ x = 400 }, 1.5, "sine", "inOut")
lift:tween({ y = 30 }, 1.5, "sine", "inOut")
wait(1.5)
-- A sudden start leaves its rider v² / (2 μ g) behind.
print(math.round(belt.x), belt.y, math.round(onBelt.vx), math.round(belt.x - onBelt.x)) --> 72 110 48 3
wait(0.1)
print(ferry.x, math.round(onFerry.x)) --> 400 400
print(lift.y, math.round(onLift.y)) --> 30 10
