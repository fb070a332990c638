-- The field, as the blue side sees it.
local war = require("./war")

const W, H, ZOOM = 24, 22, 3
const HEX = { -11, 0, -5.5, -10, 5.5, -10, 11, 0, 5.5, 10, -5.5, 10 }

local view = {}
local tiles: Thing, flags: Thing, marks: Thing, cursor: Thing
local pieces: { [Unit]: Thing } = {}

local function middle(cell: war.Cell): (number, number)
    local x, y = state.vars.board:cellCenter(cell)
    return x * W, y * H
end

function view.place(cell: war.Cell): vector
    local x, y = middle(cell)
    return vector.create(x, y, 0)
end

function view.cellAt(x: number, y: number): war.Cell?
    local column, row = state.vars.board:cellAt(x / W, y / H)
    return column and { x = column, y = row }
end

function view.frame(base: number, side: string): number
    return base + (if side == "red" then 8 else 0)
end

local function outline(canvas: Thing, x: number, y: number, style: Style)
    local points = {}
    for i, offset in HEX do
        points[i] = offset + (if i % 2 == 1 then x else y)
    end
    canvas:polygon(points, style)
end

local function dress(unit: Unit)
    local board = state.vars.board
    if not pieces[unit] then
        local piece = things.new("group", { depth = 2 })
        piece.data.body =
            things.new("sprite", { parent = piece, image = "art/units.png", y = -2, flipX = unit.side == "red" })
        piece.data.bar = things.new("canvas", { parent = piece })
        piece:teleport(middle(unit))
        pieces[unit] = piece
    end
    local body, bar = pieces[unit].data.body, pieces[unit].data.bar
    pieces[unit].visible = board:isVisible("blue", unit)
    body.frame = view.frame(data.unit_type[unit.typeId].frame, unit.side)
    body.color = if unit.acted and board.current.id == unit.side then "#9090a8" else "white"
    bar:clear()
    bar:rect(-6.5, 6, 13, 2.6, "#1a1423")
    bar:rect(-6, 6.5, 12 * math.max(unit.hp, 0) / unit.maxHp, 1.6, board:side(unit.side).color)
end

function view.refresh()
    local board = state.vars.board
    for x = 0, board.width - 1 do
        for y = 0, board.height - 1 do
            tiles:tint(x, y, if board:isVisible("blue", x, y) then "white" else "#7478a4")
        end
    end
    flags:clear()
    for _, village in board:villages() do
        local x, y = middle(village)
        if village.side and board:isExplored("blue", village) then
            flags:image("art/units.png", x + 12, y - 8, { frame = view.frame(7, village.side) })
        end
    end
    for _, unit in board.units do
        dress(unit)
    end
end

function view.open()
    local board = state.vars.board
    tiles = things.new("map", { file = "field" })
    for x = 0, board.width - 1 do
        for y = 0, board.height - 1 do
            tiles:tiles("ground"):set(x, y, board:terrain(x, y).frame :: number)
        end
    end
    flags, marks, cursor =
        things.new("canvas"), things.new("canvas", { depth = 1 }), things.new("canvas", { depth = 1 })
    outline(cursor, 0, 0, { color = "#fff3c4", width = 1.2 })
    camera.zoom = ZOOM
    camera.teleport((640 - 18) / ZOOM, (360 - 54) / ZOOM)
    view.refresh()
end

function view.point(cell: war.Cell)
    cursor:teleport(middle(cell))
end

-- Shows where a unit can go, and whom it can attack.
function view.select(unit: Unit?)
    local board = state.vars.board
    marks:clear()
    for _, cell in if unit then board:reach(unit) else {} do
        local x, y = middle(cell)
        outline(marks, x, y, if cell.cost == 0 then "#ffd866a0" else "#ffffff50")
    end
    for _, enemy in if unit then board:enemiesOf(unit.side) else {} do
        local x, y = middle(enemy)
        if unit and war.stand(unit, enemy) then
            outline(marks, x, y, "#ff4050a0")
        end
    end
end

function view.say(cell: war.Cell, words: string, color: string)
    local x, y = middle(cell)
    local label = things.new("text", { x = x, y = y - 10, text = words, size = 7, bold = true, depth = 5, life = 0.9 })
    label.color, label.shadow = color, "#1a1423"
    label:tween({ y = y - 22, alpha = 0 }, 0.9, "quad", "in")
end

function view.walk(unit: Unit, path: { war.Cell })
    local piece = pieces[unit]
    for _, cell in path do
        local x, y = middle(cell)
        piece.visible = state.vars.board:isVisible("blue", cell)
        piece.data.body.flipX = if x == piece.x then piece.data.body.flipX else x < piece.x
        if piece.visible then
            sound.play("march")
        end
        piece:tween({ x = x, y = y }, if piece.visible then 0.08 else 0):wait()
    end
end

-- One blow, up to the moment when it lands or misses.
function view.swing(unit: Unit, target: Unit, weapon: any)
    local body, way = pieces[unit].data.body, view.place(target) - view.place(unit)
    body.flipX = if way.x == 0 then body.flipX else way.x < 0
    if weapon.range == "ranged" then
        local look = if weapon.type == "fire" then { w = 5, h = 4, radius = 2, color = "orange" } else { w = 7, h = 1 }
        local shot = things.new("rect", look)
        shot:teleport(middle(unit))
        shot.depth, shot.life, shot.vx, shot.vy = 4, 0.14, way.x / 0.14, way.y / 0.14
        shot.rotation = shot:angleTo(middle(target))
        wait(0.14)
    else
        body:tween({ x = way.x / 2, y = way.y / 2 - 2 }, 0.1, "quad", "in"):wait()
        body:tween({ x = 0, y = -2 }, 0.12)
    end
end

function view.land(target: Unit, damage: number?)
    local body, x, y = pieces[target].data.body, middle(target)
    view.say(target, if damage then `-{damage}` else "miss", if damage then "#ffd866" else "#d8d4e8")
    sound.play(if damage then "clash" else "miss")
    if damage then
        body.addColor = "white"
        body:tween({ addColor = "black" }, 0.2)
        things.burst(
            8,
            { x = x, y = y, color = "#ffd866", shape = "square", size = 2, speed = 50, lifetime = 0.3, depth = 4 }
        )
        dress(target)
    end
    wait(0.14)
end

function view.fall(unit: Unit)
    sound.play("fall")
    pieces[unit]:tween({ alpha = 0, rotation = 80 }, 0.35):wait()
    pieces[unit]:destroy()
    pieces[unit] = nil
end

return view
