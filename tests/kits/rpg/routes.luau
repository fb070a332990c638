--[[ file hall.mwl
[sheet]
  image=dots.png
  width=1
  height=1
  [clip]
    id=walk-right
    frames=5
  [/clip]
  [clip]
    id=idle-right
    frames=6
  [/clip]
[/sheet]
[tilemap]
  id=hall
  image=dots.png
  columns=4
  rows=2
[/tilemap]
[area]
  id=hall
  file=hall
[/area]
[quest]
  id=watch
  [stage]
  [/stage]
[/quest]
[map_event]
  id=guard
  area=hall
  x=0
  y=0
  [page]
    image=dots.png
    route=right, right, left, left
    speed=6
    [say]
      text=Halt!
    [/say]
    [wait]
      seconds=60
    [/wait]
    [move]
      target=guard
      route=down
    [/move]
    [start_quest]
      quest=watch
    [/start_quest]
  [/page]
[/map_event]
]]
local rpg = require("@clew/rpg")
rpg.enter("hall", { x = 2, y = 0 })
rpg.progressed:connect(print)
local function isNear()
    return rpg.walker("guard").y == 1
end
rpg.define({ map_event = { { id = "bell", page = { { when = { questActive = "watch", all = { isNear } } } } } } })

-- A route waits for the way to clear, and then goes round and round.
wait(0.05)
local guard = rpg.walker("guard").sprite
print(guard.x, guard.frame) --> 0.7 5
wait(1)
print(guard.x, guard.frame) --> 1.5 6
rpg.place("player", { x = 3, y = 1 })
local columns = {}
for i = 1, 6 do
    wait(1 / 6)
    columns[i] = rpg.walker("guard").x
end
print(table.concat(columns)) --> 210121

-- It stands still during an event, and skipping that has the same outcome as watching it.
rpg.start("guard")
wait(1)
print(rpg.message, rpg.walker("guard").x, rpg.walker("bell").page) --> Halt! 1 0
task.skip()
--> watch active
wait(0.05)
print(rpg.message, rpg.busy, rpg.walker("guard").y, rpg.walker("bell").page) --> nil false 1 1
print(rpg.advanceQuest("watch")) --> watch complete
--> true
