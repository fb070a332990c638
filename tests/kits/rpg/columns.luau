-- Walkers that are sent in one tick make way for each other, in whatever order they were sent.
local rpg = require("@clew/rpg")
local events = {}
for i = 1, 3 do
    events[i] = { id = `e{i}`, area = "hall", x = i, y = 1, page = { { solid = true } } }
end
rpg.define({ map_event = events })
rpg.enter("hall", { x = 0, y = 0 })
wait()
for turn, order in { { 1, 2, 3 }, { 1, 2, 3 }, { 2, 3, 1 }, { 2, 1, 3 }, { 3, 2, 1 } } do
    local way = if turn % 2 == 1 then "right" else "left"
    for _, i in order do
        task.spawn(rpg.move, `e{i}`, { way, way })
    end
    wait(1.5)
    print(rpg.walker("e1").x, rpg.walker("e2").x, rpg.walker("e3").x)
end
--> 3 4 5
--> 1 2 3
--> 3 4 5
--> 1 2 3
--> 3 4 5

--[[ file hall.mwl
[sheet]
  image=dots.png
  width=1
  height=1
[/sheet]
[tilemap]
  id=hall
  image=dots.png
  columns=8
  rows=2
[/tilemap]
[area]
  id=hall
  file=hall
[/area]
]]
