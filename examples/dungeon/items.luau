-- What items are called, look like and do.
local actors = require("@clew/actors")
local run = require("./run")

const STAT_NAMES = { attack = "attack", defense = "defence", maxHp = "health" }
const POTION_FRAMES: { [string]: number } = { red = 10, blue = 11, green = 12, violet = 13 }

local vars = state.vars
local items = {}

function items.name(item: Item): string
    if not vars.looks:isKnown(item.id) then
        return `{vars.looks:look(item.id)} potion`
    end
    return if item.affix then `{if item.identified then item.affix else "runed"} {item.name}` else item.name
end

function items.frame(item: Item): number
    return POTION_FRAMES[vars.looks:look(item.id)] or data.item[item.id].frame
end

function items.describe(item: Item): string
    local kind = data.item[item.id]
    if kind.effect then
        return `+{kind.effect[1].add} {STAT_NAMES[kind.effect[1].apply_to]}`
    end
    return if vars.looks:isKnown(item.id) then kind.description else "Drink it to find out."
end

local function wear(item: Item): boolean
    if not vars.worn:equip(item) then
        run.tell("What you wear there is cursed, and will not come off.", "#ff7b7b")
        return false
    end
    item:identify()
    run.tell(`You put on the {items.name(item)}.{if item.cursed then " It is cursed!" else ""}`)
    return true
end

-- Returns whether that took a turn.
function items.use(item: Item): boolean
    local hero, id = vars.hero, item.id
    if item.slot then
        return wear(item)
    elseif id == "bread" then
        vars.food = math.min(vars.food + run.FULL * 0.75, run.FULL)
    elseif id == "healing" then
        hero.hp = math.min(hero.hp + 30, hero.stats:get("maxHp"))
    elseif id == "warding" then
        vars.ward:add(25, 0.5)
    elseif id == "scroll" then
        vars.sight:reveal()
        for _, worn in vars.worn.worn do
            if worn.cursed then
                actors.removeAffix(worn)
            end
        end
    else
        actors.applyStatusEffect(hero.stats, vars.clock, id)
    end
    vars.looks:identify(id)
    run.tell(`You use the {items.name(item)}.`)
    sound.play("gulp")
    return vars.pack:remove(item, 1)
end

return items
