local physics = require("@clew/physics")
local ground = things.new("rigidBody", { type = "static", y = 20, w = 400, h = 20 })
local box = things.new("rigidBody", { w = 20, h = 20 })
local function wakes(disturb)
    wait(0.75)
    local slept = box.asleep
    disturb()
    wait(0.1)
    print(slept, box.asleep)
end

wakes(function() end) --> true true
wakes(function()
    box:applyImpulse(20 * box.mass, 0)
end) --> true false
wakes(function()
    things.new("rigidBody", { x = box.x, y = -16, radius = 4, vy = 100, life = 0.1 })
end) --> true false
wakes(function()
    physics.gravityY = 600
end) --> true false
wakes(function()
    ground:destroy()
end) --> true false
print(math.round(box.vy)) --> 60
