-- A ball falls into a cup, where the cup's hull would have held it at the rim.
require("@clew/physics")
things.new("rigidBody", { type = "static", y = 110, w = 400, h = 20 })
local corners = { { -32, -32 }, { -24, -32 }, { -24, -8 }, { 24, -8 }, { 24, -32 }, { 32, -32 }, { 32, 0 }, { -32, 0 } }
local cup = things.new("rigidBody", { y = 98, points = corners })
local ball = things.new("rigidBody", { y = 30, radius = 6 })
-- (64 × 32 - 48 × 24) / 32²
print(math.round(cup.mass, 3)) --> 0.875
wait(1)
print(math.round(cup.y), math.round(ball.y)) --> 100 86

ball.vx = 60
wait(1)
print(ball.x - cup.x > 0, ball.x - cup.x < 18.5) --> true true
