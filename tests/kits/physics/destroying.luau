-- A chain hangs asleep, and its middle link goes.
require("@clew/physics")
local links, joints = {}, {}
for i = 1, 3 do
    links[i] = things.new("rigidBody", { y = i * 30 - 15, w = 8, h = 30 })
    joints[i] = things.new("joint", { body = links[i], other = links[i - 1], anchor = { 0, i * 30 - 30 } })
end
wait(1)
print(links[3].asleep) --> true

links[2]:destroy()
wait(0.5)
print(joints[1].alive, joints[2].alive, joints[3].alive) --> true false false
print(math.round(links[1].y), math.round(links[3].vy)) --> 15 320

joints[1]:destroy()
wait(0.5)
print(math.round(links[1].vy)) --> 320

-- In the middle of its own event.
local mine = things.new("rigidBody", { x = 200, y = 40 })
local pin = things.new("joint", { body = mine })
mine.collided:connect(function(other)
    mine:destroy()
    other:destroy()
end)
local stone = things.new("rigidBody", { x = 200, radius = 4 })
wait(0.5)
print(mine.alive, stone.alive, pin.alive) --> false false false
