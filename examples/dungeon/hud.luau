-- Health, hunger, the pack and the log.
local items = require("./items")
local run = require("./run")

const SLOT, LEFT, TOP = 60, 520, 644
const PANEL, EDGE, FAINT = "#14101ee0", "#4a4a68", "#9a97b6"

local vars = state.vars
local hud = { selected = 1 }
local canvas: Thing

local function bar(y: number, share: number, color: string, label: string)
    canvas:rect(32, y, 250, 20, { color = "#2e2a45", radius = 4 })
    canvas:rect(32, y, 250 * math.clamp(share, 0, 1), 20, { color = color, radius = 4 })
    canvas:text(label, 40, y, { size = 14, bold = true })
end

local function slot(x: number, item: Item?, label: string, edge: string)
    canvas:rect(x, TOP, SLOT - 4, SLOT - 4, { color = PANEL, radius = 6 })
    canvas:rect(x, TOP, SLOT - 4, SLOT - 4, { color = edge, radius = 6, width = 2 })
    if item then
        canvas:image("art/items.png", x + 28, TOP + 26, { frame = items.frame(item), w = 48, h = 48 })
        local count = if item.id == "wand" then vars.charges.current else item.quantity > 1 and item.quantity
        canvas:text(count or "", x + 51, TOP + 35, { size = 15, bold = true, align = "right" })
    end
    canvas:text(label, x + 5, TOP + 2, { size = 12, color = FAINT })
end

function hud.refresh()
    local hero, stats = vars.hero, vars.hero.stats:all()
    canvas:clear()
    canvas:rect(16, 16, 282, 132, { color = PANEL, radius = 8 })
    local ward = if vars.ward.total > 0 then `  +{math.ceil(vars.ward.total)} ward` else ""
    bar(30, hero.hp / stats.maxHp, "#c23b4c", `Health {math.max(hero.hp, 0)} / {stats.maxHp}{ward}`)
    bar(56, vars.food / run.FULL, "#b9773a", if vars.food > run.FULL / 4 then "Fed" else "Hungry")
    bar(82, vars.progress.progress, "#3f76c9", `Level {vars.progress.level}`)
    canvas:text(`Attack {stats.attack}     Defence {stats.defense}`, 32, 112, { size = 17, color = "#d8d4e8" })
    for i, effect in vars.clock.effects do
        if effect.duration then
            canvas:text(
                `{data.status[effect.id].name} {effect.duration}`,
                32,
                110 + i * 22,
                { size = 17, color = "#8fd060" }
            )
        end
    end
    canvas:text(state.place, 1256, 18, { size = 26, bold = true, align = "right", color = "#ffd866" })
    canvas:text(`Floor {vars.depth} of {#data.table.floors}`, 1256, 54, { size = 16, align = "right", color = FAINT })

    canvas:rect(16, 600, 440, 100, { color = PANEL, radius = 8 })
    for i, line in vars.log do
        canvas:text(line.text, 28, 584 + i * 22, { size = 16, color = line.color })
    end
    for i = 1, run.PACK do
        slot(LEFT + (i - 1) * SLOT, vars.pack.items[i], tostring(i), if i == hud.selected then "#ffd866" else EDGE)
    end
    for i, name in { "hand", "body", "finger" } do
        local item = vars.worn:get(name)
        local edge = if not item or not item.affix then EDGE elseif item.cursed then "#d9474f" else "#9059c4"
        slot(1028 + i * SLOT, item, if item then "" else name, edge)
    end
    local chosen = vars.pack.items[hud.selected]
    local hint = if chosen then `{items.name(chosen)}: {items.describe(chosen)}` else ""
    canvas:text(hint, LEFT, TOP - 28, { size = 16, color = "#d8d4e8" })
end

function hud.open()
    canvas = things.new("canvas", { layer = "hud" })
end

function hud.select(position: number)
    if position ~= hud.selected then
        hud.selected = position
        hud.refresh()
    end
end

function hud.slotAt(x: number, y: number): number?
    local position = (x - LEFT) // SLOT + 1
    return if y >= TOP and position >= 1 and position <= run.PACK then position else nil
end

return hud
