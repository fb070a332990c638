-- The panel on the right: gold, recruits, and what is under the cursor.
local view = require("./view")
local war = require("./war")

local panel = {}
local parts: { [string]: any } = {}

local function plate(children: { [any]: any }): Widget
    children.plate, children.padding, children.gap = true, 12, 4
    return ui.column(children)
end

local function describe(unit: Unit)
    local board, kind = state.vars.board, data.unit_type[unit.typeId]
    parts.figure.frame = view.frame(kind.frame, unit.side)
    parts.name.text, parts.name.color = unit.typeId, board:side(unit.side).color
    parts.health.text, parts.health.value = `{math.max(unit.hp, 0)}/{unit.maxHp}`, unit.hp / unit.maxHp
    local growth = if kind.experience > 0 then `   Exp. {unit.experience}/{kind.experience}` else ""
    local lines = { `Moves {unit.moves}   Defence {board:defense(unit)}%{growth}` }
    for _, weapon in kind.attack do
        table.insert(lines, `**{weapon.name}** {weapon.damage} × {weapon.number}, {weapon.range}`)
    end
    parts.details.text = table.concat(lines, "\n")
end

local function foretell(who: string, odds: war.Odds): string
    local blows = `{odds.damage} × {odds.strikes} at {math.round(odds.chance * 100)}%`
    return if odds.weapon then `{who} {odds.weapon.name}: {blows}` else "They cannot answer."
end

-- Each button gives `ask` the action that a key has for the same thing.
function panel.open(ask: (action: string) -> ())
    local function button(action: string, properties: { [any]: any }): Widget
        properties.pressed = function()
            ask(action)
        end
        return ui.button(properties)
    end
    parts = {
        turn = ui.label({ bold = true, scale = 1.1 }),
        gold = ui.label({ color = ui.color("accent") }),
        recruits = ui.column({ gap = 6 }),
        terrain = ui.label({ bold = true, scale = 0.9 }),
        figure = ui.image({ image = "art/units.png", w = 64, h = 64 }),
        name = ui.label({ bold = true }),
        health = ui.bar({ color = "#3f8f4f" }),
        details = ui.label({ scale = 0.8 }),
        odds = ui.label({ scale = 0.8, color = ui.color("accent") }),
        endTurn = button("endTurn", { "End turn", color = "#a4502e", tooltip = "{action:endTurn}" }),
    }
    for i, id in state.vars.board:side("blue").recruit do
        local kind = data.unit_type[id]
        local hire =
            { `{id}, {kind.cost} gold`, image = "art/units.png", frame = kind.frame, tooltip = `\{action:recruit{i}}` }
        parts.recruits:add(button(`recruit{i}`, hire))
    end
    local heading = ui.row({ parts.figure, ui.column({ grow = 1, gap = 2, parts.name, parts.health }) })
    parts.unit = ui.column({ gap = 4, heading, parts.details })
    ui.column({
        anchor = "right",
        x = 16,
        w = 288,
        h = 688,
        plate({ parts.turn, parts.gold }),
        parts.recruits,
        plate({ grow = 1, parts.terrain, parts.unit, parts.odds }),
        parts.endTurn,
    })
end

function panel.refresh(cell: war.Cell, selected: Unit?)
    local board = state.vars.board
    local side, isOurs = board:side("blue"), board.current.id == "blue"
    parts.turn.text, parts.turn.color = `Turn {board.turn}: {board.current.name}`, board.current.color
    parts.gold.text = string.format("**%d gold**, %+d a turn", side.gold, board:income("blue") - board:upkeep("blue"))
    parts.endTurn.enabled = isOurs
    for i, button in parts.recruits.children do
        local cost = data.unit_type[side.recruit[i]].cost
        button.enabled = isOurs and side.gold >= cost and #board:recruitCells("blue") > 0
    end

    local terrain, unit = board:terrain(cell), board:isVisible("blue", cell) and board:unitAt(cell)
    parts.terrain.text = `{terrain.name}{if terrain.heals > 0 then `, heals {terrain.heals}` else ""}`
    parts.unit.visible = (unit or selected) ~= nil
    if parts.unit.visible then
        describe(unit or selected)
    end
    local from = selected and unit and unit.side == "red" and war.stand(selected, unit)
    parts.odds.text = ""
    if selected and unit and from then
        local dealt, taken = war.forecast(selected, from, unit)
        parts.odds.text = `**If you attack**\n{foretell("Your", dealt)}\n{foretell("Their", taken)}`
    end
end

return panel
