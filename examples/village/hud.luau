-- The journal, the creatures' plates, and the notes that slide in at the top.

local rpg = require("@clew/rpg")

const PANEL, GOLD, FAINT = "#161428f0", "#ffd866", "#b4bcd0"

local vars = state.vars
local hud = {}
local notes = 0

function hud.announce(words: string)
    local note = things.new("group", { layer = "hud", x = 640, y = -30 })
    local back = things.new("rect", { parent = note, h = 44, radius = 22, color = PANEL })
    back.w = things.new("text", { parent = note, text = words, size = 22, color = GOLD }).w + 48
    notes += 1
    note:tween({ y = notes * 52 - 12 }, 0.3, "back")
    wait(2.5)
    note:tween({ alpha = 0 }, 0.3):wait()
    notes -= 1
    note:destroy()
end

-- A creature's name, level and health, on a plate 340 wide.
function hud.plate(canvas: Thing, creature: Creature, x: number, y: number)
    local share, rank = creature.hp / creature.maxHp, `{creature.types[1]}, level {creature.level}`
    canvas:rect(x, y, 340, 88, { color = PANEL, radius = 10 })
    canvas:text(creature.name, x + 16, y + 8, { size = 24, bold = true })
    canvas:text(rank, x + 324, y + 14, { size = 17, align = "right", color = FAINT })
    canvas:rect(x + 16, y + 52, 230, 14, { color = "#2e2a45", radius = 7 })
    canvas:rect(x + 16, y + 52, 230 * share, 14, { color = if share > 0.3 then "#8fd060" else "#d9474f", radius = 7 })
    canvas:rect(x + 16, y + 71, 230 * creature.progress, 4, "#7fd4f0")
    canvas:text(`{creature.hp}/{creature.maxHp}`, x + 324, y + 46, { size = 19, align = "right" })
end

local function quests(): { MenuItem }
    local rows = {}
    for _, status in { "active", "complete" } do
        for _, quest in rpg.quests:list(status) do
            local stage = rpg.quests:stage(quest.id)
            table.insert(rows, { quest.name, value = if stage then stage.description else "Done" })
        end
    end
    return rows
end

local function companions(): { MenuItem }
    local rows = {}
    for i, creature in vars.party.members do
        rows[i] = {
            `{creature.name}, level {creature.level}`,
            value = `{creature.hp}/{creature.maxHp}`,
            body = if i == 1 then "It goes first in a battle." else "Choose it, and it will go first in a battle.",
            image = "art/creatures.png",
            frame = creature.species.frame,
            run = function()
                vars.party:swap(creature, vars.party.members[1])
            end,
        }
    end
    return rows
end

local function pack(): { MenuItem }
    local rows = { { "coins", value = vars.pack.money } }
    for _, item in vars.pack.items do
        table.insert(rows, { item.name, value = item.quantity })
    end
    return rows
end

-- For the pause screen.
hud.journal = { { "Quests", items = quests }, { "Companions", items = companions }, { "Pack", items = pack } }

return hud
