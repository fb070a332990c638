-- The player's turn.
local combat = require("./combat")
local floors = require("./floors")
local hud = require("./hud")
local items = require("./items")
local run = require("./run")
local view = require("./view")

const WAYS: { [string]: { number } } = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
const REPEAT, STRIDE = 9, 4 -- Ticks from step to step: while a key is held, and on an errand.

local vars = state.vars
local errand: (() -> run.Cell?)? = nil -- Gives each step of a walk that goes on until something turns up.

local function pickUp()
    local drop, position = run.at(vars.drops, vars.hero)
    if not drop then
        return
    end
    vars.won = drop.item.id == "ember"
    drop.passed = true
    if vars.won or vars.pack:add(drop.item) then
        table.remove(vars.drops, position)
        run.tell(`You find: {items.name(drop.item)}.`, "#ffd866")
        sound.play("find")
    else
        run.tell(`Your pack has no room for the {items.name(drop.item)}.`)
    end
end

-- Each of the next three returns whether it took the turn.
local function step(to: run.Cell?): boolean
    local foe = to and run.at(vars.monsters, to)
    if foe then
        combat.strike(vars.hero, foe)
    elseif to and vars.map:open(to) then
        sound.play("creak")
    elseif to and vars.map:isPassable(to) then
        vars.hero.x, vars.hero.y = to.x, to.y
        sound.play("step")
        pickUp()
    else
        return false
    end
    return true
end

local function use(item: Item?): boolean
    if not item then
        return false
    elseif item.id ~= "wand" then
        local used = items.use(item)
        view.recall()
        hud.refresh()
        return used
    end
    local foe = run.foeInSight()
    if not foe or not vars.charges:spend() then
        run.tell(if foe then "The wand is cold." else "There is nothing to burn.")
        hud.refresh()
        return false
    end
    combat.burn(vars.map:burst(foe, 1), vars.monsters, 12, "#f28b3a")
    return true
end

local function discard(item: Item?): boolean
    if item then
        floors.drop(vars.pack:take(item), vars.hero)
        vars.drops[#vars.drops].passed = true
    end
    return item ~= nil
end

local function towards(cell: run.Cell): run.Cell?
    local x, y = vars.paths:step(vars.hero, cell, { vars.stairs })
    return x and { x = x, y = y }
end

-- Foes come first, then what has been seen lying about, then the unknown, and last the stairs or the king.
local function explore(): run.Cell?
    local goal = run.foeInSight()
        or run.nearest(vars.drops, function(drop: run.Drop): boolean
            return not drop.passed and vars.sight:isExplored(drop) and towards(drop) ~= nil
        end)
    if goal then
        return towards(goal)
    end
    local last = vars.stairs or vars.monsters[1]
    return vars.paths:autoExplore(vars.hero, vars.sight, { vars.stairs })[1] or last and towards(last)
end

local function click(): boolean
    local cell = view.cellAt(input.pointer())
    if run.at({ vars.hero }, cell) then
        return true
    end
    errand = vars.sight:isExplored(cell) and function(): run.Cell?
        return towards(cell)
    end or nil
    return errand ~= nil and step((errand :: () -> run.Cell?)())
end

local function obey(waited: number): boolean
    local hero = vars.hero
    for action, way in WAYS do
        if input.pressed(action) or input.down(action) and waited >= REPEAT then
            errand = nil
            return step({ x = hero.x + way[1], y = hero.y + way[2] })
        end
    end
    for slot = 1, run.PACK do
        if input.pressed(`slot{slot}`) or hud.clicked == slot then
            hud.clicked = nil
            hud.select(slot)
            return use(vars.pack.items[slot])
        end
    end
    if hud.dropped then
        local item = vars.pack.items[hud.dropped]
        hud.dropped = nil
        return discard(item)
    elseif input.pressed("explore") then
        errand = explore
        return step(explore())
    elseif input.pressed("next") then
        hud.select(hud.selected % run.PACK + 1)
    elseif input.pressed("use") then
        return use(vars.pack.items[hud.selected])
    elseif input.pressed("drop") then
        return discard(vars.pack.items[hud.selected])
    elseif input.pressed("click") then
        return click()
    elseif errand and waited >= STRIDE then
        if step(errand()) then
            return true
        end
        errand = nil
    end
    return input.pressed("confirm")
end

return function()
    if run.foeInSight() or vars.food == 0 then
        errand = nil
    end
    for waited = 1, math.huge do
        wait()
        if obey(waited) then
            return
        end
    end
end
