local physics = require("@clew/physics")
local function refuses(words, attempt, ...)
    local ok, why = pcall(attempt, ...)
    print(not ok and (string.find(why, words, 1, true) ~= nil or why))
end
local function body(properties)
    return things.new("rigidBody", properties)
end
local function joint(properties)
    return things.new("joint", properties)
end

local box = body({})
refuses("kinematic", body, { type = "floating" }) --> true
refuses("capsule", body, { shape = "star" }) --> true
refuses("from 3 to 64 points", body, { points = { { 0, 0 }, { 1, 1 } } }) --> true
refuses("one line", body, { points = { { 0, 0 }, { 10, 0 }, { 20, 0 } } }) --> true
refuses("one line", body, { points = { { 0, 0 }, { 10, 10 }, { 20, 20 } } }) --> true
refuses("crosses itself", body, { points = { { 0, 0 }, { 32, 32 }, { 32, 0 }, { 0, 32 } } }) --> true
refuses("below 0", joint, { body = box, type = "distance", length = -10 }) --> true
refuses("density", body, { density = 0 }) --> true
refuses("bounce", body, { bounce = 2 }) --> true
refuses("mass", body, { mass = 2 }) --> true
refuses("impulse", box.applyImpulse, box, 0 / 0, 0) --> true
refuses("revolute", joint, { type = "rope", body = box }) --> true
refuses("two different bodies", joint, { body = box, other = box }) --> true
refuses("rigidBody", joint, { body = things.new("rect") }) --> true
refuses("substeps", function()
    physics.substeps = 0
end) --> true

local gone = body({})
gone:destroy()
refuses("destroyed", joint, { body = gone }) --> true

-- None of that has left anything in the way.
wait(0.5)
print(math.round(box.vy), box.x) --> 320 0
