-- The journal, the creatures' plates, and the notes at the top.

local rpg = require("@clew/rpg")

local vars = state.vars
local hud = {}
local notes = ui.column({ anchor = "top", y = 16, align = "center" })

function hud.announce(words: string)
    local note = ui.row({ plate = true, padding = 12, alpha = 0, ui.label({ words, color = ui.color("accent") }) })
    notes:add(note)
    note:tween({ alpha = 1 }, 0.2)
    wait(2.5)
    note:tween({ alpha = 0 }, 0.3):wait()
    note:close()
end

-- A creature's name, level, health and experience. Calling the result brings it up to date.
function hud.plate(x: number, y: number): (Creature) -> ()
    local name, rank = ui.label({ bold = true, grow = 1 }), ui.label({ scale = 0.75, color = "#b4bcd0" })
    local health, growth = ui.bar({ h = 28 }), ui.bar({ h = 6, color = "#7fd4f0" })
    local plate = ui.column({
        x = x,
        y = y,
        w = 360,
        plate = true,
        padding = 14,
        gap = 6,
        ui.row({ name, rank }),
        health,
        growth,
    })
    plate.visible = false
    return function(creature: Creature)
        local share = creature.hp / creature.maxHp
        plate.visible, name.text, rank.text = true, creature.name, `{creature.types[1]}, level {creature.level}`
        health.text, health.color = `{creature.hp}/{creature.maxHp}`, if share > 0.3 then "#3f8f4f" else "#d9474f"
        health:tween({ value = share }, 0.3)
        growth.value, growth.visible = creature.progress, table.find(vars.party.members, creature) ~= nil
    end
end

local function quests(): { MenuItem }
    local rows = {}
    for _, status in { "active", "complete" } :: { QuestStatus } do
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
