-- The panel on the right: gold, recruits, and what is under the cursor.
local view = require("./view")
local war = require("./war")

const LEFT, WIDTH = 976, 288
const RECRUITS, END_TURN = 112, 656 -- Their tops.
const BOX, GOLD, FAINT = "#232842", "#ffd866", "#9aa0c6"

local panel = {}
local canvas: Thing

local function write(words: string, x: number, y: number, size: number, color: Color?)
    canvas:text(words, LEFT + x, y, { size = size, color = color or "#e8e6f4", bold = size > 17 })
end

local function box(y: number, height: number, color: string?)
    canvas:rect(LEFT, y, WIDTH, height, { color = color or BOX, radius = 8 })
end

local function describe(unit: Unit)
    local kind = data.unit_type[unit.typeId]
    canvas:image("art/units.png", LEFT + 44, 420, { frame = view.frame(kind.frame, unit.side), w = 64, h = 64 })
    write(unit.typeId, 88, 384, 22, state.vars.board:side(unit.side).color)
    write(`Health {unit.hp}/{unit.maxHp}   Moves {unit.moves}`, 88, 414, 15)
    local growth = if kind.experience > 0 then `   Exp. {unit.experience}/{kind.experience}` else ""
    write(`Defence {state.vars.board:defense(unit)}%{growth}`, 88, 436, 15)
    for i, weapon in kind.attack do
        write(`{weapon.name}  {weapon.damage} × {weapon.number}, {weapon.range}`, 16, 446 + i * 22, 15, FAINT)
    end
end

local function foretell(who: string, odds: war.Odds, y: number)
    local blows = `{odds.damage} × {odds.strikes} at {math.round(odds.chance * 100)}%`
    write(if odds.weapon then `{who} {odds.weapon.name}: {blows}` else "They cannot answer.", 16, y, 16)
end

function panel.open()
    canvas = things.new("canvas", { layer = "hud" })
end

function panel.refresh(cell: war.Cell, selected: Unit?)
    local board = state.vars.board
    local side, isOurs = board:side("blue"), board.current.id == "blue"
    canvas:clear()
    box(16, 84)
    write(`Turn {board.turn}: {board.current.name}`, 16, 24, 22, board.current.color)
    write(`{side.gold} gold`, 16, 60, 20, GOLD)
    write(`{string.format("%+d", board:income("blue") - board:upkeep("blue"))} a turn`, 130, 64, 16, FAINT)
    for i, id in side.recruit do
        local kind, top = data.unit_type[id], RECRUITS + (i - 1) * 54
        local canHire = isOurs and side.gold >= kind.cost and #board:recruitCells("blue") > 0
        box(top, 48, canHire and "#34406e" or nil)
        canvas:image("art/units.png", LEFT + 58, top + 22, { frame = kind.frame, w = 48, h = 48 })
        write(tostring(i), 12, top + 14, 14, FAINT)
        write(id, 96, top + 11, 18, not canHire and FAINT or nil)
        write(`{kind.cost} g`, 230, top + 13, 16, if canHire then GOLD else FAINT)
    end

    box(336, 308)
    local terrain, unit = board:terrain(cell), board:isVisible("blue", cell) and board:unitAt(cell)
    write(`{terrain.name}{if terrain.heals > 0 then `, heals {terrain.heals}` else ""}`, 16, 346, 18)
    if unit or selected then
        describe(unit or selected)
    end
    local from = selected and unit and unit.side == "red" and war.stand(selected, unit)
    if from then
        local dealt, taken = war.forecast(selected, from, unit)
        write("If you attack", 16, 540, 18, GOLD)
        foretell("Your", dealt, 572)
        foretell("Their", taken, 598)
    end
    box(END_TURN, 48, isOurs and "#a4502e" or nil)
    write("End turn  (E)", 86, END_TURN + 11, 18, not isOurs and FAINT or nil)
end

-- The action of the button at a point of the screen.
function panel.actionAt(x: number, y: number): string?
    local row = (y - RECRUITS) // 54 + 1
    return if x < LEFT then nil elseif y >= END_TURN then "endTurn" else `recruit{row}`
end

return panel
