-- Each shot goes 100 in a tick, and is 4 wide.
require("@clew/physics").gravityY = 0
local function shoot(y)
    return things.new("rigidBody", { x = 13, y = y, radius = 2, vx = 6000 })
end

things.new("map", { file = "room" }):tiles("walls"):fill(20, 0, 1, 10, 0)
things.new("rigidBody", { type = "static", x = 351, y = 400, w = 2, h = 100 })
local board = things.new("rigidBody", { x = 351, y = 600, w = 2, h = 100, density = 10 })
local atTiles, atWall, atBoard = shoot(72), shoot(400), shoot(600)
wait(0.25)
print(math.round(atTiles.x), math.round(atWall.x)) --> 318 348

-- They go on together, with the shot's momentum.
local shared = 6000 * atBoard.mass / (atBoard.mass + board.mass)
print(atBoard.x < board.x, math.round(board.vx / shared, 2)) --> true 1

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
