require("@clew/physics")
local walls = things.new("map", { file = "room" }):tiles("walls")
walls:fill(0, 5, 40, 1, 0)
local slider = things.new("rigidBody", { x = 100, y = 72, w = 14, h = 14, friction = 0 })
local sleeper = things.new("rigidBody", { x = 40, y = 60, w = 12, h = 12 })
sleeper.collided:once(function(other, impact)
    print(other, math.round(impact.y), math.round(impact.normalY)) --> nil 80 -1
end)
wait(0.5)

-- Twenty-five seams take nothing from it.
slider.vx = 400
wait(1)
print(math.round(slider.x), math.round(slider.y), math.round(slider.vx)) --> 500 73 400
print(math.abs(slider.rotation) < 0.5) --> true

print(sleeper.asleep, math.round(sleeper.y), sleeper:contacts()[1].other) --> true 74 nil
walls:set(2, 5, nil)
wait(0.25)
print(sleeper.asleep, math.round(sleeper.vy)) --> false 160

--[[ file map.mwl
[sheet]
  image=dots.png
  width=1
  height=1
[/sheet]
[tilemap]
  id=room
  image=dots.png
  columns=40
  rows=10
  cellWidth=16
  cellHeight=16
  [layer]
    id=walls
    solid=yes
  [/layer]
[/tilemap]
]]
