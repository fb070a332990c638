-- The floor as it is seen. Nothing here changes how a run goes.
local items = require("./items")
local run = require("./run")

const TILE = 16
const FRAMES = { door = 9, open_door = 10, stairs = 11 }
const FLAGSTONES = { 0, 1, 2, 0, 1, 2, 1, 0, 2, 3, 0, 1, 2, 4 }
const AROUND = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 } }
const REMEMBERED, DIM, BRIGHT = Color.new(58, 62, 104), Color.new(104, 96, 136), Color.new(255, 232, 190)

local vars = state.vars
local view = {}
local tiles: Thing, marks: Thing, lantern: Thing
local sprites: { [run.Actor | run.Drop]: Thing } = {}
local flames: { [Lamp]: Thing } = {}
local lit: { run.Cell } = {}
local scatter = random.new("scatter")

screen.layer("world", { sortByY = true })
things.define("figure", "sprite", { collides = false, originY = 0.7 })

local function middle(cell: run.Cell): (number, number)
    return (cell.x + 0.5) * TILE, (cell.y + 0.5) * TILE
end

function view.cellAt(x: number, y: number): run.Cell
    return { x = x // TILE, y = y // TILE }
end

local function frameOf(cell: run.Cell): number
    local terrain, noise = vars.map:get(cell), (cell.x * 7 + cell.y * 13 + cell.x * cell.y * 5) % #FLAGSTONES
    if terrain ~= "wall" then
        return FRAMES[terrain] or FLAGSTONES[noise + 1]
    end
    for _, lamp in vars.lamps do
        if lamp.at.x == cell.x and lamp.at.y == cell.y + 1 then
            return 8
        end
    end
    return if (vars.map:get(cell.x, cell.y + 1) or "wall") == "wall" then 5 else 6 + noise % 2
end

local function paint(cell: run.Cell, color: Color)
    tiles:tiles("ground"):set(cell.x, cell.y, frameOf(cell))
    tiles:show(cell.x, cell.y, true)
    tiles:tint(cell.x, cell.y, color)
end

-- Draws all that the hero remembers.
function view.recall()
    local map, shown = vars.map, {}
    local width = map.width
    for _, terrain in { "floor", "door", "open_door", "stairs" } do
        for _, floor in map:find(terrain) do
            -- No floor is on the level's border.
            for _, step in if vars.sight:isExplored(floor) then AROUND else {} do
                shown[(floor.y + step[2]) * width + floor.x + step[1]] = true
            end
        end
    end
    for index in shown do
        local cell = { x = index % width, y = index // width }
        if vars.sight:isExplored(cell) then
            paint(cell, REMEMBERED)
        end
    end
end

-- Call it inside the floor's scope, which takes everything away again.
function view.open()
    sprites, flames, lit = {}, {}, {}
    tiles = things.new("map", { file = "floor" })
    tiles:showAll(false)
    view.recall()
    marks = things.new("canvas", { depth = 3 })
    lantern = things.new("glow", { w = 110, h = 110, color = "#5a3412", depth = -0.6 })
    for _, lamp in vars.lamps do
        local x, y = middle(lamp.at)
        flames[lamp] = things.new("glow", { x = x, y = y - TILE, w = 50, h = 50, color = "#b05a18", depth = 2 })
    end
    task.every(0.1, function()
        for _, flame in flames do
            flame:tween({ alpha = scatter:number(0.6, 1) }, 0.1)
        end
    end)
    camera.zoom = 3
    camera.teleport(middle(vars.hero))
    screen.fadeIn(0.4)
end

-- Of an actor or a drop.
local function spriteOf(each: any): Thing
    if not sprites[each] then
        local x, y = middle(each)
        sprites[each] = if each.item
            then things.new("figure", { image = "art/items.png", frame = items.frame(each.item), depth = -0.5 })
            else things.new("figure", { image = "art/creatures.png", clip = each.kind })
        sprites[each].scale = if each.item then 0.8 elseif each.kind == "king" then 1.5 else 1
        sprites[each]:teleport(x, y)
    end
    return sprites[each]
end

local function glide(sprite: Thing, cell: run.Cell)
    local x, y = middle(cell)
    sprite.flipX = if math.abs(x - sprite.x) > 8 then x < sprite.x else sprite.flipX
    sprite:tween({ x = x, y = y }, 0.14, "quad")
end

-- Brings the picture up to date with the run.
function view.refresh()
    local sight = vars.sight
    for _, cell in lit do
        tiles:tint(cell.x, cell.y, REMEMBERED)
    end
    lit = sight:visible()
    for _, cell in lit do
        paint(cell, DIM:mixed(BRIGHT, math.min(sight:lightAt(cell) * 1.3, 1)))
    end
    for lamp, flame in flames do
        flame.visible = sight:isVisible(lamp.at)
    end

    local kept = {}
    marks:clear()
    for _, list in { { vars.hero }, vars.monsters, vars.drops } do
        for _, each in list do
            local sprite, x, y = spriteOf(each), middle(each)
            kept[each] = sprite
            sprite.visible = if each.item then sight:isExplored(each) else sight:isVisible(each)
            sprite.color = if sight:isVisible(each) then "white" else DIM
            glide(sprite, each)
            local health = if each.item or each == vars.hero then 1 else each.hp / each.stats:get("maxHp")
            if health < 1 and sprite.visible then
                marks:rect(x - 6, y + 6, 12, 1.5, "#1a1423")
                marks:rect(x - 6, y + 6, 12 * health, 1.5, "#d9474f")
            end
            for _, cell in each.aim or {} do
                marks:rect(
                    cell.x * TILE + 1,
                    cell.y * TILE + 1,
                    TILE - 2,
                    TILE - 2,
                    { color = "#7fd4f060", radius = 2 }
                )
            end
        end
    end
    for each, sprite in sprites do
        if not kept[each] then
            sprite.life = 0.2
            sprite:tween({ alpha = 0 }, 0.2)
        end
    end
    sprites = kept
    lantern.parent = sprites[vars.hero]
    camera.follow(sprites[vars.hero], 0.15)
end

function view.lunge(attacker: run.Actor, target: run.Actor)
    local sprite, x, y = spriteOf(attacker), middle(attacker)
    sprite.flipX = if target.x ~= attacker.x then target.x < attacker.x else sprite.flipX
    sprite.x, sprite.y = x + (target.x - attacker.x) * 7, y + (target.y - attacker.y) * 7
end

function view.wound(target: run.Actor, amount: number)
    local sprite, x, y = spriteOf(target), middle(target)
    sprite.addColor = "white"
    sprite:tween({ addColor = "black" }, 0.2)
    local number =
        things.new("text", { x = x, y = y - 12, text = amount, size = 7, bold = true, depth = 5, life = 0.7 })
    number.color, number.shadow = if target == vars.hero then "#ff7b7b" else "#fff3c4", "#1a1423"
    number:tween({ y = y - 24, alpha = 0 }, 0.7, "quad", "in")
end

function view.sparks(cell: run.Cell, color: string, count: number)
    local x, y = middle(cell)
    things.burst(
        count,
        { x = x, y = y, color = color, shape = "square", size = 3, speed = 45, lifetime = 0.5, depth = 4 }
    )
end

-- The picture over the last words.
function view.ending(won: boolean)
    local picture = things.new("group", { layer = "hud", x = 640, y = 170 })
    things.new("glow", { parent = picture, w = 900, h = 460, color = if won then "#7a3410" else "#1c2450" })
    if won then
        local embers = { rate = 18, w = 60, angle = -90, spread = 70, speed = 70, lifetime = 2, size = 7 }
        embers.parent, embers.color, embers.shape = picture, "orange", "square"
        things.new("emitter", embers)
        things.new("sprite", { parent = picture, image = "art/items.png", frame = 9, scale = 8 })
    end
    local who = if won then "hero" else "skeleton"
    things.new(
        "sprite",
        { parent = picture, y = if won then 370 else 0, image = "art/creatures.png", clip = who, scale = 6 }
    )
end

return view
