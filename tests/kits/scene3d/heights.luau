require("@clew/scene3d")

local function tell(other, self)
    print(self.name, other.name)
end

local low = things.new("box", { name = "low", touched = tell })
local high = things.new("box", { name = "high", z = 10 })
wait(0.1)
print(low:overlaps(high), #low:overlapping(), #things.at(0, 0)) --> false 0 2
high.z = 0.5
wait(0.1) --> low high
print(low:overlaps(high), #low:overlapping()) --> true 1
high.z = 2
print(low.untouched:wait() == high) --> true

-- A shot misses what it flies over, and nothing falls through a plane unseen.
things.new("sphere", { name = "over", x = -5, z = 5, vx = 600 })
things.new("sphere", { name = "through", x = -5, vx = 600 })
wait(0.1) --> low through
things.new("plane", { name = "pad", y = 20, touched = tell })
things.new("sphere", { name = "drop", y = 20, z = 5, vz = -600 })
wait(0.1) --> pad drop
things.new("box", { name = "crate", y = 20 })
wait(0.1) --> pad crate

things.new("group", { name = "zone", y = 40, w = 2, h = 2, collides = true, touched = tell })
things.new("box", { name = "bird", y = 40, z = 50 })
wait(0.1) --> zone bird
