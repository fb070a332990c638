require("@clew/physics")
local function hang(x, breakForce)
    local body = things.new("rigidBody", { x = x, y = 50, w = 32, h = 32 })
    local rod = { type = "distance", body = body, otherAnchor = { x, 0 }, breakForce = breakForce }
    return things.new("joint", rod), body
end

-- Each load weighs 640.
local strong, held = hang(0, 700)
local weak, dropped = hang(100, 600)
weak.destroyed:connect(function()
    print("snap") --> snap
end)
wait(1)
print(strong.alive, math.round(held.y), weak.alive, dropped.y > 300) --> true 50 false true

held.density = 2
wait(0.1)
print(strong.alive) --> false
