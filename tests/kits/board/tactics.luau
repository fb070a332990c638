--[[ file army.mwl
#define GROUND ID CODE MORE
[terrain_type]
  id={ID}
  string={CODE}
  {MORE}
[/terrain_type]
#enddef
{GROUND grass g}
{GROUND wood w}
{GROUND rock r transparent=no}
{GROUND keep K keep=yes}
{GROUND castle C castle=yes}
[terrain_type]
  id=village
  string=v
  gives_income=yes
  heals=4
[/terrain_type]
[movetype]
  id=foot
  defense=wood:60
  [movement_costs]
    wood=2
    rock=99
  [/movement_costs]
[/movetype]
[unit_type]
  id=Spearman
  hitpoints=36
  movement=3
  movement_type=foot
  vision=2
  cost=10
  experience=8
  advances_to=Scout
  [attack]
    damage=7
  [/attack]
[/unit_type]
[unit_type]
  id=Scout
  hitpoints=20
  movement=4
  vision=1
  skirmisher=yes
[/unit_type]
[scenario]
  id=ford
  terrain="1K C g g g g
    C w g g g g
    v g g r g 2K"
  [side]
    id=blue
    leader=Spearman
    recruit=Spearman
    gold=25
    income=2
    village_gold=3
    recall_cost=4
    fog=yes
  [/side]
  [side]
    id=red
    leader=Spearman
  [/side]
[/scenario]
]]
local Board = require("@clew/board").Board

local board = Board.new("ford")
local function costTo(unit, x, y)
    for _, cell in board:reach(unit) do
        if cell.x == x and cell.y == y then
            return cell.cost
        end
    end
    return nil
end
local chief, enemy = board.units[1], board.units[2]
print(costTo(chief, 0, 0), costTo(chief, 1, 1), costTo(chief, 3, 0), costTo(chief, 4, 0)) --> 0 3 3 nil
print(board:defense(chief, { x = 1, y = 1 }), board:defense(chief)) --> 60 0
print(board:isVisible("blue", enemy), #board:enemiesOf("blue"), #board:enemiesOf("red")) --> false 0 1

-- Recruiting takes gold and a free cell of the castle, or else takes nothing.
print(board:recruit("blue", "Scout")) --> nil unavailable
print(board:recruit("blue", "Spearman", { x = 2, y = 0 })) --> nil room
local first, second = board:recruit("blue", "Spearman", { x = 0, y = 1 }), board:recruit("blue", "Spearman")
print(first.moves, second.x, second.y, board.current.gold, board:recruit("blue", "Spearman")) --> 0 1 0 5 nil gold
board:retire(second)
wait()
print(board:unitAt(1, 0), board:recall(second) == second, board.current.gold) --> nil true 1

print(board:endTurn().id, board:endTurn().id, board.turn, board.current.gold) --> red blue 2 1
board:move(first, 0, 2)
first.hp = 30
print(board:ownerOf(0, 2), first.moves, board:income("blue"), board:upkeep("blue")) --> blue 2 5 2
board:endTurn()
board:endTurn()
print(board.current.gold, first.hp) --> 4 34

-- A zone of control ends a move, but for a skirmisher's. Allies can be passed but not stood on.
local guard = board:spawn({ type = "Spearman", side = "red", x = 3, y = 0 })
print(board:inZoneOfControl("blue", 2, 0), costTo(second, 2, 0), costTo(chief, 1, 0)) --> true 3 nil
print(#board:move(second, 2, 0), second.moves, board:targets(second)[1] == guard) --> 1 0 true
local scout = board:spawn({ type = "Scout", side = "blue", x = 2, y = 2 })
print(costTo(scout, 2, 1), costTo(scout, 4, 1)) --> 1 2

-- An enemy in the fog cuts a move short, and what was seen stays explored.
board:remove(guard)
board:spawn({ type = "Scout", side = "red", x = 5, y = 0 })
print(#board:path(scout, 5, 0), #board:move(scout, 5, 0), scout.moves) --> 3 2 0
board:remove(scout)
print(board:isVisible("blue", 5, 0), board:isExplored("blue", 5, 0)) --> false true

first.experience = 9
print(first.canAdvance) --> true
first:advance()
print(first.typeId, first.hp, first.experience) --> Scout 20 1

-- However they move, no two units share a cell and none stands on rock that it cannot enter.
for _ = 1, 40 do
    for _, unit in board:unitsOf(board:endTurn().id) do
        board:move(unit, random.pick(board:reach(unit)))
        assert(board:unitAt(unit) == unit and (unit.typeId == "Scout" or board:terrain(unit).id ~= "rock"))
    end
    for _, unit in board.units do
        assert(board:unitAt(unit) == unit)
    end
end
