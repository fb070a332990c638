local events = require("@clew/events")
local board = require("@clew/board").Board.new("field")
events.board = board
events.finished:connect(function(status)
    print(status)
end)

events.run("raid") --> won
local raider = board:find("raider")
print(raider.x, raider.hp, board.sides[1].gold, #board.units, state.vars.stored[1].x) --> 2 6 30 2 2

--[[ file army.mwl
[terrain_type]
  id=grass
  string=g
[/terrain_type]
[unit_type]
  id=Scout
  hitpoints=10
  movement=4
[/unit_type]
[scenario]
  id=field
  terrain=1g g g g 2g
  [side]
    id=blue
    leader=Scout
    gold=25
  [/side]
  [side]
    id=red
    leader=Scout
  [/side]
[/scenario]
[event]
  id=raid
  [spawn]
    id=raider
    type=Scout
    side=1
    x=1
    y=0
  [/spawn]
  [attack]
    defender=raider
    amount=4
  [/attack]
  [move]
    unit=raider
    x=2
    y=0
  [/move]
[/event]
[event]
  on=moveto
  unit=raider
  x=2-3
  [gold]
    side=blue
    amount=5
  [/gold]
  [store_unit]
    id=raider
    variable=stored
  [/store_unit]
  [kill]
    side=red
  [/kill]
  [win]
  [/win]
[/event]
]]
