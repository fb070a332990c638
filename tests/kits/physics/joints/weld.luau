require("@clew/physics")
local function beam(y, frequency)
    local body = things.new("rigidBody", { x = 32, y = y, w = 64, h = 16 })
    return things.new("joint", { type = "weld", body = body, anchor = { 0, y }, frequency = frequency })
end
local rigid, stiff, soft = beam(0), beam(100, 8), beam(200, 4)

local left = things.new("rigidBody", { x = 500, w = 32, h = 32, gravityScale = 0 })
local right = things.new("rigidBody", { x = 540, w = 32, h = 32, gravityScale = 0, density = 3 })
things.new("joint", { type = "weld", body = left, other = right })
left:applyImpulse(-400, 0)
wait(2)
print(math.round(left.vx), math.round(right.vx), math.round(right.x - left.x)) --> -100 -100 40
print(math.abs(rigid.position) < 0.5, math.round(rigid.force)) --> true 640
-- Half the frequency is a quarter of the stiffness.
print(stiff.position > 0.1, math.round(soft.position / stiff.position)) --> true 4
