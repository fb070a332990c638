local actors = require("@clew/actors")
local board = require("@clew/board").Board.new("field")

local unit = board:unitsOf("blue")[1]
board:move(unit, 1, 0)
print(unit.moves, board:defense(unit), unit.type.attack[1].number, board:terrain(1, 0).heals) --> 2 60 4 8
print(board:villages()[1].side) --> nil

local stats = actors.StatBlock.new({ base = { speed = 5 } })
actors.applyStatusEffect(stats, actors.TurnClock.new(), "slow")
print(stats:get("speed")) --> 4

--[[ file content.mwl
[terrain_type]
  id=mud
  string=m
  gives_income=yes
[/terrain_type]
[terrain_type]
  id=wood
  string=w
  mvt_alias=mud
  healing=8
[/terrain_type]
[movetype]
  id=foot
  movement_costs=mud:3
  defense=wood:60
[/movetype]
[unit_type]
  id=Spearman
  movement=5
  movetype=foot
  [attack]
    strikes=4
  [/attack]
[/unit_type]
[scenario]
  id=field
  terrain=1w w m
  [side]
    id=blue
    leader=Spearman
  [/side]
[/scenario]
[status]
  id=slow
  modifiers=speed:-1
[/status]
]]
