require("@clew/physics")
local wedge = things.new("rigidBody", { type = "static", x = 700, points = { { 0, 0 }, { 100, 0 }, { 0, 100 } } })
local pill = things.new("rigidBody", { type = "static", shape = "capsule", w = 100, h = 40 })
print(wedge:contains(740, 40), wedge:contains(795, 95), #things.at(795, 95)) --> true false 0
print(pill:contains(49, 0), pill:contains(0, 19), pill:contains(48, 18)) --> true true false

things.new("joint", { body = wedge, other = pill, min = 10, max = 0 })
wait() --! `min` is above its `max`
wait()
things.new("joint")
wait() --! was given no `body`
