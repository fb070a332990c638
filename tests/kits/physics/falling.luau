-- Speed is g t and distance is g t² / 2, which steps of a fixed length overshoot by under 2% in a second.
local physics = require("@clew/physics")
print(physics.gravityY, physics.meter) --> 640 32

local light = things.new("rigidBody", { x = 100 })
local heavy = things.new("rigidBody", { x = 200, density = 50 })
local thrown = things.new("rigidBody", { x = 300, vx = 100, vy = -320 })
local balloon = things.new("rigidBody", { x = 600, gravityScale = -0.5 })
local feather = things.new("rigidBody", { x = 700, drag = 10 })
wait(1)
print(math.round(light.vy), math.abs(light.y / 320 - 1) < 0.02) --> 640 true
print(heavy.y == light.y) --> true
print(math.round(thrown.x), math.round(thrown.vy), math.abs(thrown.y) < 6) --> 400 320 true
print(math.round(balloon.vy)) --> -320
-- The terminal speed is g / drag.
print(math.round(feather.vy)) --> 64

physics.gravityX, physics.gravityY = 100, 0
wait(0.5)
print(math.round(light.vx), math.round(light.vy)) --> 50 640
