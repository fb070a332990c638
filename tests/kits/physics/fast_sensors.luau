local physics = require("@clew/physics")
physics.gravityY = 0

-- Each shot enters and leaves its gate once, at any speed and offset.
for _, substeps in { 1, 3 } do
    physics.substeps = substeps
    local shots, entered, left = 0, 0, 0
    for _, speed in { 300, 1500, 20000 } do
        for offset = 0, 19 do
            shots += 1
            local y = shots * 100
            local gate = things.new("rigidBody", { type = "static", sensor = true, x = 40 + offset, y = y, w = 4 })
            gate.collided:connect(function()
                entered += 1
            end)
            gate.separated:connect(function()
                left += 1
            end)
            things.new(
                "rigidBody",
                offset % 2 == 0 and { y = y, radius = 2, vx = speed } or { y = y, w = 4, h = 4, vx = speed }
            )
        end
    end
    wait(0.5)
    print(shots, entered, left)
    for _, thing in things.all() do
        thing:destroy()
    end
end
--> 60 60 60
--> 60 60 60

physics.substeps = 1
local function gate(name, x, y)
    local made = things.new("rigidBody", { type = "static", sensor = true, x = x, y = y, w = 4 })
    made.collided:connect(function()
        print(name)
    end)
end

-- One that goes in and bounces out within a tick is seen. One that a wall stops first, or that is placed, is not.
gate("before the wall", 40, 0)
gate("behind the wall", 85, 0)
things.new("rigidBody", { type = "static", x = 60, w = 10 })
things.new("rigidBody", { radius = 2, vx = 6000, bounce = 1 })
gate("jumped", 40, 200)
local placed = things.new("rigidBody", { y = 200, radius = 2, vx = 60 })
wait(0.1) --> before the wall
placed.x = 60
wait(0.1)

-- A kinematic body enters and leaves a sensor too, slowly or within a step, and a sensor that it ignores never knows.
for _, speed in { 200, 6000 } do
    for _, type in { "static", "kinematic" } do
        local entered, left = 0, 0
        local door = things.new("rigidBody", { type = type, sensor = true, x = 50, y = 900, w = 4 })
        door.collided:connect(function()
            entered += 1
        end)
        door.separated:connect(function()
            left += 1
        end)
        door:tag("door")
        local lift = things.new("rigidBody", { type = "kinematic", y = 900, w = 10, h = 10, vx = speed })
        local ghost = things.new("rigidBody", { type = "kinematic", y = 900, w = 10, vx = speed, ignores = "door" })
        wait(0.5)
        print(entered, left)
        for _, thing in { door, lift, ghost } do
            thing:destroy()
        end
    end
end
--> 1 1
--> 1 1
--> 1 1
--> 1 1
