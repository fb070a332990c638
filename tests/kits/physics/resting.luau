-- Each shape lies on the ground at 100 with no gap that could be seen.
require("@clew/physics")
things.new("rigidBody", { type = "static", x = 400, y = 110, w = 1000, h = 20 })
local bodies = {
    things.new("rigidBody", { x = 100, y = 70, w = 30, h = 20 }),
    things.new("rigidBody", { x = 200, y = 70, radius = 15 }),
    things.new("rigidBody", { x = 300, y = 70, w = 40, h = 12, shape = "capsule" }),
    things.new("rigidBody", { x = 400, y = 70, points = { { -20, 8 }, { 0, -16 }, { 20, 8 } } }),
    things.new("rigidBody", { x = 500, y = 60, w = 10, h = 20, scale = 2 }),
    things.new("rigidBody", { x = 600, y = 70, w = 30, h = 30, hit = 5 }),
    things.new("rigidBody", { x = 700, y = 70, w = 30, h = 20, originY = 1 }),
}
wait(1)
for _, body in bodies do
    print(math.round(body.y))
end
--> 90
--> 85
--> 94
--> 92
--> 80
--> 95
--> 100
