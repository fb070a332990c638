require("@clew/scene3d")
things.new("ground", { levels = { "0012.0", "0030.0", "000000" } })
local walker = things.new("box", { x = 0.5, y = 0.5, w = 0.4, h = 0.4 })
local function report()
    wait(0.3)
    print(math.round(walker.x * 4) / 4, math.round(walker.y * 4) / 4, walker.z, walker.arrived, walker.blocked)
end

local began = time.now
walker:moveTo(3.5, 0.5, 2):wait()
print(math.round((time.now - began) * 20) / 20, walker.rotation, walker.grounded) --> 1.5 -90 true
report() --> 3.5 0.5 1 true false
walker:moveTo(5.5, 0.5, 600):wait()
report() --> 3.75 0.5 1 false true
walker:teleport(0.5, 1.5)
walker:moveTo(3.5, 1.5, 3):wait()
report() --> 1.75 1.5 0 false true
walker.maxStepUp = 1.5
walker:moveTo(3.5, 1.5, 3):wait()
report() --> 3.5 1.5 0 true false

walker.maxStepUp = 0.5
walker:walkTo(5.25, 0.25, 9):wait()
report() --> 5.25 0.25 0 true false
walker:walkTo(2.5, 1.5, 9):wait()
report() --> 5.25 0.25 0 false true
walker:walkTo(3.5, 0.5, 1):finish()
report() --> 3.5 0.5 1 true false

local first = walker:moveTo(0.5, 0.5, 1)
walker:moveTo(3.5, 2.5, 1)
wait(0.5)
walker:halt()
print(first.done, walker.walking) --> true false

-- A velocity slides along the edge.
walker:teleport(0.5, 2.5)
walker.vx, walker.vy = 2, 2
wait(1)
walker.vx, walker.vy = 0, 0
report() --> 2.5 2.75 0 false true

local bird = things.new("sphere", { x = -5, z = 4, vz = 1 })
bird:moveTo(-5, 2, 2):wait()
print(bird.arrived, bird.grounded, math.round(bird.z), bird.rotation) --> true false 5 0
bird:moveTo(0, 0, 0) --! speed must be above 0
