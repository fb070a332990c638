-- Making a floor, and all that is on it.
local actors = require("@clew/actors")
local roguelike = require("@clew/roguelike")
local run = require("./run")

const THRONE = {
    "#####################",
    "#######.......#######",
    "#####....#.#....#####",
    "#...#..#.......#....#",
    "#.@.+.............K.#",
    "#...#..#.......#....#",
    "#####....#.#....#####",
    "#######.......#######",
    "#####################",
}
const AFFIXES = { hand = { "flaming", "thirsty", "clumsy" }, body = { "thorny", "brittle" } }

local vars = state.vars
local floors = {}

function floors.spawn(id: string, cell: run.Cell): run.Actor
    local kind = data.monster[id]
    local base = { maxHp = kind.hp, attack = kind.attack, defense = kind.defense, speed = kind.speed }
    local monster = { kind = id, x = cell.x, y = cell.y, hp = kind.hp, fled = 0 }
    monster.stats = actors.StatBlock.new({ base = base })
    table.insert(vars.monsters, monster)
    vars.turns:add(monster, 1)
    return monster
end

function floors.drop(item: Item, cell: run.Cell)
    table.insert(vars.drops, { item = item, x = cell.x, y = cell.y })
end

local function dig(plan: string): Level
    if plan == "throne" then
        return roguelike.Level.fromRows(THRONE)
    elseif plan == "cave" then
        return roguelike.generateCave({ width = 32, height = 22, walls = 0.47 })
    end
    return roguelike.generateDungeon({ width = 34, height = 22, rooms = 7, maxRoom = 7, tries = 30, doors = 0.6 })
end

-- Torches hang on walls that face the player, and light the floor below.
local function hangTorches(map: Level, cells: { run.Cell }): { Lamp }
    local lamps: { Lamp }, spots = {}, {}
    for _, cell in cells do
        local isAlone = not run.nearest(spots, function(spot: run.Cell): boolean
            return map:distance(spot, cell) < 7
        end)
        if isAlone and map:get(cell.x, cell.y - 1) == "wall" and map:get(cell.x, cell.y + 1) == "floor" then
            table.insert(spots, cell)
            table.insert(lamps, { at = cell, radius = 3 })
        end
    end
    return lamps
end

function floors.descend()
    vars.depth += 1
    local floor, hero = data.table.floors[vars.depth], vars.hero
    local map = dig(floor.plan)
    state.place = floor.name
    vars.map, vars.monsters, vars.drops, vars.stairs = map, {}, {}, nil
    vars.paths, vars.sight = roguelike.Pathfinder.new(map, { diagonal = false }), roguelike.FieldOfView.new(map)
    vars.turns = roguelike.Scheduler.new()
    vars.turns:add(hero)

    local free = random.shuffle(map:find("floor"))
    local start = map.marks[1] or map.rooms[1] and map.rooms[1].center or free[1]
    hero.x, hero.y = start.x, start.y
    vars.lamps = hangTorches(map, free)
    local distances = vars.paths:distanceMap({ hero })
    if floor.plan == "throne" then
        floors.spawn("king", map.marks[2])
    else
        -- The farthest cell is on the way to no other, so the stairs block nothing.
        local x, y = distances:farthest()
        vars.stairs = { x = x, y = y }
        map:set(x, y, "stairs")
    end

    local function somewhere(least: number): run.Cell
        local cell = table.remove(free) :: Cell
        return if distances:at(cell) >= least and map:get(cell) == "floor" then cell else somewhere(least)
    end
    local natives = {}
    for id, kind in data.monster do
        natives[id] = if table.find(kind.floors, vars.depth) then 1 else 0
    end
    for _ = 1, floor.monsters do
        floors.spawn(random.weighted(natives), somewhere(7))
    end
    for _, id in floor.gear do
        local item = actors.Item.new(id)
        if AFFIXES[item.slot] and random.chance(0.7) then
            actors.applyAffix(item, actors.rollAffix(AFFIXES[item.slot]) :: Affix)
            item.identified = false
        end
        floors.drop(item, somewhere(1))
    end
    local supplies: { Item } = if vars.stairs then actors.rollLoot("supplies", vars.depth) else {}
    for _, item in supplies do
        floors.drop(item, somewhere(1))
    end
    run.tell(`You come to {floor.name}.`, "#7fd4f0")
end

return floors
