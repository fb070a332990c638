require("@clew/physics")
local shelf = things.new("rigidBody", { type = "static", y = 20, w = 400, h = 20, tags = "shelf", ignores = "ghost" })
local function box(x, properties)
    properties.x, properties.w, properties.h = x, 20, 20
    return things.new("rigidBody", properties)
end

-- It is enough that either ignores the other.
local plain, ghost, diver = box(-100, {}), box(0, { tags = "ghost" }), box(100, { ignores = "shelf" })
wait(0.75)
print(plain.y > 50, ghost.y > 50, diver.y > 50) --> false true true

plain:tag("ghost")
local last = box(50, {})
wait(0.75)
print(plain.y > 50, last.y > 50) --> true false

shelf.collides = false
wait(0.5)
print(last.y > 50) --> true
