--[[ file terrain.mwl
[terrain]
  id=bog
  glyph=~
  cost=9
[/terrain]
]]
local roguelike = require("@clew/roguelike")

local function cells(list)
    local words = {}
    for i, cell in list do
        words[i] = `{cell.x},{cell.y}`
    end
    return `[{table.concat(words, " ")}]`
end

local map = roguelike.Level.fromRows({
    "#########",
    "#@~.#...#",
    "#...+...#",
    "#...#...#",
    "#########",
})
local hero = map.marks[1]
print(map.width, map.height, hero.name, map:get(hero), map:get(2, 1), map:get(-1, 0)) --> 9 5 @ floor bog nil

-- A path leaves out its start, goes round dear ground, and cuts no corner.
local paths = roguelike.Pathfinder.new(map)
print(cells(paths:find(hero, 5, 1))) --> [2,2 3,2 4,2 5,2 5,1]
print(cells(paths:find(hero, 0, 0)), cells(paths:find(hero, hero))) --> [] []
print(cells(paths:find(1, 2, 3, 2, { { x = 2, y = 2 } }))) --> [2,3 3,2]
print(cells(roguelike.Pathfinder.new(map, { diagonal = false }):find(hero, 2, 2))) --> [1,2 2,2]
print(cells(roguelike.Pathfinder.new(map, { doors = false }):find(hero, 5, 1))) --> []
local distances = paths:distanceMap({ hero })
wait()
print(distances:at(hero), distances:at(4, 2), distances:at(0, 0), distances:farthest()) --> 0 3 -1 7 1
print(paths:descend(distances, 5, 2)) --> 4 2
print(paths:climb(distances, 4, 2)) --> 5 2

-- Light fades with distance, and memory keeps a cell as it was last seen.
local view = roguelike.FieldOfView.new(map)
view:update(1, 2, 8)
print(view:isVisible(4, 2), view:isExplored(5, 2), view:lightAt(1, 2), view:lightAt(3, 2) < 1) --> true false 1 true
print(cells(paths:autoExplore({ x = 1, y = 2 }, view))) --> [2,2 3,2 4,2 5,2]
view:update(1, 2, 1)
print(map:open(4, 2), map:open(4, 2), view:isVisible(4, 2), view:remembered(4, 2)) --> true false false door
view:update(1, 2, 1, { { at = { x = 7, y = 2 }, radius = 1 } })
print(view:isVisible(7, 2), view:isVisible(5, 2)) --> true false
view:reveal()
print(cells(paths:autoExplore(hero, view))) --> []

print(cells(map:line(1, 1, 6, 1)), cells(map:shot(1, 1, 6, 1))) --> [2,1 3,1 4,1 5,1 6,1] [2,1 3,1]
print(cells(map:shot(1, 2, 7, 2, { { x = 3, y = 2 } }))) --> [2,2 3,2]
print(cells(map:burst(3, 1, 1))) --> [2,1 3,1 2,2 3,2 4,2]
print(cells(map:cone(1, 2, 2, 2, 2))) --> [2,1 3,1 2,2 3,2 2,3 3,3]

local function decide(from, to, options)
    local choice = paths:decide(from, to, options)
    return choice.mood, choice.x, choice.y, choice.attacks
end
local near, far = { x = 3, y = 2 }, { x = 7, y = 2 }
print(decide(far, near)) --> hunt 6 2 false
print(decide({ x = 4, y = 2 }, near)) --> hunt 4 2 true
print(decide({ x = 4, y = 2 }, near, { health = 0.2, fleeAt = 0.2 })) --> flee 5 2 false
print((decide(far, near, { sight = 3 }))) --> wander

map:lock(4, 2, "brass")
wait()
print(map:get(4, 2), map:open(4, 2), #paths:find(hero, far), map:unlock(4, 2, "iron")) --> door false 0 false
print(map:unlock(4, 2, "brass"), #paths:find(hero, far), map:open(4, 2), map:close(4, 2)) --> true 6 true true
print(pcall(map.set, map, 1, 1, "bgo")) --> false there is no terrain 'bgo'; did you mean 'bog'?
print(pcall(roguelike.Level.new, 5000, 1)) --> false a grid has from 1 to 4096 cells a side, not 5000 by 1

local hexes = roguelike.Level.new(5, 5, { shape = "hex", fill = "floor" })
print(cells(hexes:neighbors(1, 1)), hexes:distance(0, 0, 4, 2)) --> [1,0 2,1 1,2 0,1 2,2 0,2] 4
print(#hexes:burst(2, 2, 2), hexes:cellAt(hexes:cellCenter(3, 1))) --> 19 3 1

local function dungeon(seed)
    return table.concat(roguelike.generateDungeon({ width = 30, height = 20 }, random.new(seed)):rows())
end
print(dungeon(1) == dungeon(1), dungeon(1) == dungeon(2)) --> true false
