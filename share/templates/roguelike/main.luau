-- The arrows walk and fight, and Enter waits. Find the stairs.
local roguelike = require("@clew/roguelike")

type Actor = { id: string, x: number, y: number, hp: number, attack: number, speed: number }

const CELL = 28
const WAYS: { [string]: { number } } = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local vars = state.vars
local canvas = things.new("canvas", { x = 24, y = 52 })

local function descend()
    local map = roguelike.generateDungeon({ width = 44, height = 23, doors = 0.5 })
    map:set(map.rooms[#map.rooms].center, "stairs")
    vars.depth += 1
    vars.map, vars.sight = map, roguelike.FieldOfView.new(map)
    vars.paths, vars.turns = roguelike.Pathfinder.new(map, { diagonal = false }), roguelike.Scheduler.new()
    vars.hero.x, vars.hero.y = map.rooms[1].center.x, map.rooms[1].center.y
    vars.turns:add(vars.hero)
    for i = 2, math.min(#map.rooms, vars.depth + 3) do
        local kind = data.monster[random.pick({ "rat", "bat" })]
        local x, y = map:randomFloor(map.rooms[i])
        vars.turns:add({ id = kind.id, x = x, y = y, hp = kind.hp, attack = kind.attack, speed = kind.speed })
    end
end

local function draw()
    local function glyph(text: string, x: number, y: number, color: string)
        canvas:text(text, (x + 0.5) * CELL, y * CELL - 4, { size = 24, bold = true, align = "center", color = color })
    end
    vars.sight:update(vars.hero, 7)
    canvas:clear()
    canvas:text(`Floor {vars.depth}     Health {vars.hero.hp}`, 0, -40, { size = 24 })
    for y, row in vars.map:rows() do
        for x = 1, #row do
            if vars.sight:isExplored(x - 1, y - 1) then
                glyph(row:sub(x, x), x - 1, y - 1, if vars.sight:isVisible(x - 1, y - 1) then "#c8b890" else "#3c4260")
            end
        end
    end
    for _, actor in vars.turns.actors do
        if vars.sight:isVisible(actor) then
            glyph(actor.id:sub(1, 1), actor.x, actor.y, if actor == vars.hero then "white" else "#ff7b7b")
        end
    end
end

local function step(actor: Actor, x: number, y: number)
    for _, other in vars.turns.actors do
        if other ~= actor and other.x == x and other.y == y then
            other.hp -= actor.attack
            sound.play("@hit", 0.4)
            if other.hp <= 0 then
                vars.turns:remove(other)
            end
            return
        end
    end
    if not vars.map:open(x, y) and vars.map:isPassable(x, y) then
        actor.x, actor.y = x, y
    end
end

local function play()
    local hero = vars.hero
    while hero.hp > 0 do
        local actor = vars.turns:peek()
        if actor == hero then
            draw()
            local action = input.began:wait()
            while not WAYS[action] and action ~= "confirm" do
                action = input.began:wait()
            end
            local way = WAYS[action] or { 0, 0 }
            step(hero, hero.x + way[1], hero.y + way[2])
        else
            local choice = vars.paths:decide(actor, hero, { blocked = vars.turns.actors })
            local to = if choice.attacks then hero else choice
            step(actor, to.x, to.y)
        end
        vars.turns:spend(1)
        if vars.map:get(hero) == "stairs" then
            descend()
        end
    end
    screen.fadeOut(1):wait()
    game.restart()
end

vars.depth, vars.hero = 0, { id = "@", x = 0, y = 0, hp = 20, attack = 1, speed = 1 }
descend()
play()
