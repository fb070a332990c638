require("@clew/physics")
local function grab(x, joint)
    joint.type, joint.body = "mouse", things.new("rigidBody", { x = x, y = 100, w = 32, h = 32 })
    return things.new("joint", joint)
end

local firm = grab(0, { target = { 80, 40 }, frequency = 10 })
local soft = grab(200, { frequency = 1, damping = 1 })
local weak = grab(400, { target = { 400, -100 }, maxForce = 540 })
wait(2)
print(math.round(firm.body.x), math.round(firm.body.y), math.round(firm.force)) --> 80 40 640
-- A spring sags by g / (2π f)².
print(math.round(soft.body.y)) --> 116
print(math.round(weak.body.vy)) --> 200

-- It is asleep by now.
firm.target = { 20, 60 }
wait(1)
print(math.round(firm.body.x), math.round(firm.body.y)) --> 20 60
