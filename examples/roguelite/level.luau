-- Makes a level from a seed, and proves that it can be finished.
local platformer = require("@clew/platformer")
local enemies = require("./enemies")
local hazards = require("./hazards")
local hens = require("./hen")
local pickups = require("./pickups")
local scenery = require("./scenery")
local upgrades = require("./upgrades")

export type Level = {
    map: Thing,
    hen: Thing,
    door: Thing,
    spawns: { [string]: { Spawn } },
    dice: Random,
    attempts: number?,
    route: Route?,
}

const ATTEMPTS = 40
const SEARCH_LIMIT = 400000 -- Past this many ticks, it is quicker to make another level.
const SEARCH_SHARE = 6000 -- So many are tried in each tick of the game.
const POWER_UP_CHANCE = 0.1
const SAFE_DISTANCE = 260
const ROOM_WIDTH = 480

things.define("door", "sprite", { image = "art/door.png", originY = 40 / 56, depth = -3, hit = { w = 20, h = 32 } })

-- A door is wider than a tile, so it stands off from any wall.
local function placeDoor(map: Thing, spawns: { Spawn }, room: number): Thing
    for _, spawn in spawns do
        if spawn.room == room then
            local shift = if map:solidAt(spawn.x - 20, spawn.y)
                then 8
                elseif map:solidAt(spawn.x + 20, spawn.y) then -8
                else 0
            return things.new("door", { x = spawn.x + shift, y = spawn.y })
        end
    end
    error("every room needs a D")
end

-- All that the search must know about: the rock, the hazards, the coins, the doors and the hen.
local function layOut(seed: string, number: number): Level
    local map = things.new("map", { file = scenery.depthOf(number).tiles })
    local plan = platformer.generate(map:tiles("ground"), {
        seed = seed,
        columns = if number >= 7 then 4 elseif number >= 2 then 3 else 2,
        rows = if number >= 4 then 3 else 2,
        difficulty = number + 1,
    })
    local dice = random.new(seed)
    local spawns: { [string]: { Spawn } } = { coin = {}, door = {}, torch = {}, walker = {}, flier = {} }
    for _, spawn in plan.spawns do
        local hazard = hazards[spawn.kind]
        if not hazard then
            table.insert(spawns[spawn.kind], spawn)
        elseif hazard.from <= number then
            hazard.make({ x = spawn.x, y = spawn.y, map = map, dice = dice, level = number })
        end
    end

    -- At least one place is left over, for a power-up.
    dice:shuffle(spawns.coin)
    for i = 1, math.min(5 + number * 2, 20, #spawns.coin - 1) do
        local spawn = table.remove(spawns.coin) :: Spawn
        things.new("coin", { x = spawn.x, y = spawn.y }):play("coin", 0.8 + i % 7 * 0.05)
    end

    local entrance, door = placeDoor(map, spawns.door, 1), placeDoor(map, spawns.door, plan.pathLength)
    entrance.frame, entrance.collides = 4, false
    door:tag("goal")
    local hen = things.new("hen", { x = entrance.x, y = entrance.y, flipX = entrance.x % ROOM_WIDTH > ROOM_WIDTH / 2 })
    return { map = map, hen = hen, door = door, spawns = spawns, dice = dice }
end

-- It takes some ticks, during which all that it makes stands still behind a curtain.
local function build(seed: string, number: number): Level
    local curtain = scenery.curtain()
    for attempt = 1, ATTEMPTS do
        local scope, made = Scope.new(), (nil :: any) :: Level
        scope:spawn(function()
            made = layOut(`{seed}/{number}/{attempt}`, number)
        end)
        hens.equip(made.hen, upgrades.worst)
        scope.paused = true
        local search = made.hen:newSearch(SEARCH_LIMIT)
        repeat
            wait()
            made.attempts, made.route = attempt, search:advance(SEARCH_SHARE)
        until made.route
        wait()
        if (made.route :: Route).complete then
            scope.paused, curtain.life = false, 0.2
            curtain:tween({ alpha = 0 }, 0.2)
            return made
        end
        scope:close()
    end
    error(`no level that can be finished was found for "{seed}"`)
end

local function populate(made: Level, number: number)
    local dice, spawns = made.dice, made.spawns
    local crowding = math.min(0.9, 0.45 + number * 0.05)
    for _, kind in { "walker", "flier" } do
        for _, spawn in spawns[kind] do
            local species = enemies.pick(dice, kind == "flier", number)
            if species and dice:chance(crowding) and made.hen:distanceTo(spawn.x, spawn.y) > SAFE_DISTANCE then
                enemies.hatch(species, spawn.x, spawn.y).flipX = dice:chance(0.5)
            end
        end
    end
    if dice:chance(POWER_UP_CHANCE) then
        local ids = {}
        for id in pickups.POWERS do
            table.insert(ids, id)
        end
        pickups.placePower(dice:pick(ids) :: string, spawns.coin[1].x, spawns.coin[1].y)
    end
end

return { build = build, populate = populate }
