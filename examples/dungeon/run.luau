-- One descent, as data. It is all in state.vars, so a save carries it into later versions of the game.
local actors = require("@clew/actors")
local roguelike = require("@clew/roguelike")

export type Cell = { read x: number, read y: number }
export type Actor = {
    kind: string,
    x: number,
    y: number,
    hp: number,
    stats: StatBlock,
    fled: number,
    beat: number?,
    aim: { Cell }?,
}
export type Drop = { x: number, y: number, item: Item, passed: boolean? }

const FULL = 320
local vars = state.vars
local run = { FULL = FULL, PACK = 8 }

function run.tell(line: string, color: string?)
    table.insert(vars.log, { text = line, color = color or "#d8d4e8" })
    if #vars.log > 4 then
        table.remove(vars.log, 1)
    end
end

local hooks = {
    digest = function(turn: number)
        local hero = vars.hero
        vars.food = math.max(vars.food - 1, 0)
        if turn % 6 == 0 then
            hero.hp = math.min(hero.hp + (if vars.food > 0 then 1 else -2), hero.stats:get("maxHp"))
        end
        vars.ward:advance()
        vars.charges:advance()
    end,
    maxHp = function(stats: { [string]: number }): number
        return 24 + stats.rank * 6
    end,
    attack = function(stats: { [string]: number }): number
        return 2 + stats.rank
    end,
    isHungry = function(): boolean
        return vars.food < FULL / 4
    end,
    warnOfHunger = function()
        run.tell("Your stomach growls.", "#ffd866")
    end,
    isStarving = function(): boolean
        return vars.food == 0
    end,
    warnOfStarving = function()
        run.tell("You are starving!", "#ff7b7b")
    end,
}

function run.begin()
    local stats = actors.StatBlock.new({
        base = { rank = 1, defense = 0, speed = 1 },
        derived = { maxHp = hooks.maxHp, attack = hooks.attack },
    })
    vars.hero = { kind = "hero", x = 0, y = 0, hp = stats:get("maxHp"), stats = stats }
    vars.depth, vars.food, vars.slain, vars.log, vars.won = 0, FULL, 0, {}, false
    vars.progress = actors.Progression.new({ base = 14, power = 1.6 })
    vars.ward, vars.charges = actors.Barrier.new(), actors.Charges.new(3, 40)
    vars.combo = roguelike.TriggerTracker.new(1)
    vars.looks = actors.Appearances.new({ "healing", "warding", "haste", "fury" }, { "red", "blue", "green", "violet" })

    vars.pack = actors.Inventory.new({ slots = run.PACK })
    vars.worn = actors.EquipmentSlots.new({ "hand", "body", "finger" }, stats)
    vars.worn:equip(actors.Item.new("dagger"))
    vars.pack:add("bread")
    vars.pack:add("healing")
    vars.looks:identify("healing")

    run.tell("{action:move} walks and fights, and {action:explore} explores.")
    run.tell("{action:menu} tells you the rest.")

    vars.clock = actors.TurnClock.new()
    vars.clock:add({ id = "hunger", tick = hooks.digest })
    vars.warnings = ReactionTable.new({
        { id = "hungry", when = hooks.isHungry, action = hooks.warnOfHunger },
        { id = "starving", when = hooks.isStarving, action = hooks.warnOfStarving },
    })
end

-- The first in a list that stands on a cell, and its position.
function run.at<T>(list: { T }, cell: Cell): (T?, number?)
    for i, each in list :: { any } do
        if each.x == cell.x and each.y == cell.y then
            return each, i
        end
    end
    return nil, nil
end

-- Of those in a list that pass the test, the nearest to the hero.
function run.nearest<T>(list: { T & Cell }, passes: (T) -> boolean): T?
    local best, least = nil, math.huge
    for _, each in list :: { any } do
        local gap = math.abs(each.x - vars.hero.x) + math.abs(each.y - vars.hero.y)
        if gap < least and passes(each) then
            best, least = each, gap
        end
    end
    return best
end

function run.foeInSight(): Actor?
    return run.nearest(vars.monsters, function(monster: Actor): boolean
        return vars.sight:isVisible(monster)
    end)
end

return run
