-- The game's own formulas, and what the monsters do with their turns.
local actors = require("@clew/actors")
local floors = require("./floors")
local run = require("./run")
local view = require("./view")

local vars = state.vars
local combat = {}

local function slay(monster: run.Actor)
    local kind, hero = data.monster[monster.kind], vars.hero
    table.remove(vars.monsters, table.find(vars.monsters, monster))
    vars.turns:remove(monster)
    vars.slain += 1
    view.sparks(monster, "#d8d4e8", 16)
    run.tell(`The {kind.name} falls.`)
    for _, item in actors.rollLoot(kind.loot or {}) do
        floors.drop(item, monster)
    end
    if vars.progress:addExperience(kind.experience) > 0 then
        hero.stats:setBase("rank", vars.progress.level)
        hero.hp = math.min(hero.hp + 10, hero.stats:get("maxHp"))
        run.tell(`You reach level {vars.progress.level}!`, "#8fd060")
        view.sparks(hero, "#ffd866", 30)
        sound.play("@powerup", 0.5)
    end
end

function combat.hurt(target: run.Actor, amount: number)
    if target.hp <= 0 then
        return
    elseif target == vars.hero then
        amount -= math.floor(vars.ward:absorb(amount))
        camera.shake(math.min(amount / 30, 0.5), 0.2)
    end
    target.hp -= amount
    view.wound(target, amount)
    sound.play(if target == vars.hero then "wound" else "strike")
    if target.hp <= 0 and target ~= vars.hero then
        slay(target)
    end
end

-- The id of the affix on what the hero wears there, if it fires now.
local function firing(slot: string, trigger: string): string?
    local item = vars.worn:get(slot)
    local affix = item and item:affixFor(trigger)
    return affix and affix.id
end

function combat.strike(attacker: run.Actor, target: run.Actor)
    local hero, attack = vars.hero, attacker.stats:get("attack")
    local affix = if attacker == hero then firing("hand", "strike") else firing("body", "defend")
    local damage = random.integer(attack // 2, attack) - random.integer(0, target.stats:get("defense"))
    if attacker == hero then
        -- Each blow that follows another straight away is harder.
        damage += math.min(vars.combo:trigger(vars.clock.turn) - 1, 3)
    elseif data.monster[attacker.kind].inflicts then
        actors.applyStatusEffect(hero.stats, vars.clock, data.monster[attacker.kind].inflicts)
    end
    view.lunge(attacker, target)
    local bonuses: { [string?]: number } = { flaming = 3, clumsy = -2, brittle = 2 }
    combat.hurt(target, math.max(damage + (bonuses[affix] or 0), 1))
    if affix == "flaming" then
        view.sparks(target, "#f28b3a", 10)
    elseif affix == "thirsty" then
        hero.hp = math.min(hero.hp + 1, hero.stats:get("maxHp"))
    elseif affix == "thorny" then
        combat.hurt(attacker, 2)
    end
end

function combat.burn(cells: { run.Cell }, targets: { run.Actor }, damage: number, color: string)
    sound.play("blaze")
    for _, cell in cells do
        view.sparks(cell, color, 8)
        local target = run.at(targets, cell)
        if target then
            combat.hurt(target, damage)
        end
    end
end

-- He marks a cone two turns before it burns, and now and then raises a guard. Returns whether that took his turn.
local function reign(king: run.Actor): boolean
    if not vars.map:sees(king, vars.hero, 7) and not king.aim then
        return king.hp == data.monster.king.hp
    end
    local beat = (king.beat or 0) + 1
    local phase = beat % 7
    king.beat = beat
    if phase == 1 then
        king.aim = vars.map:cone(king, vars.hero, 5, 40)
        run.tell("The Hollow King draws a cold breath. Move!", "#f08fc0")
        sound.play("omen")
    elseif phase == 3 then
        combat.burn(king.aim or {}, { vars.hero }, 20, "#7fd4f0")
        king.aim = nil
    elseif beat % 14 == 6 then
        local cell = random.pick(vars.paths:exits(king, { vars.hero, table.unpack(vars.monsters) }))
        if cell then
            view.sparks(floors.spawn("skeleton", cell), "#9059c4", 20)
        end
    end
    return phase >= 1 and phase <= 3
end

function combat.act(monster: run.Actor)
    local hasActed = monster.kind == "king" and reign(monster)
    if hasActed then
        return
    end
    local kind = data.monster[monster.kind]
    -- A coward turns at bay after a few steps, or nobody could catch it.
    local fleeAt = if monster.fled < 4 then kind.flees else 0
    local options = { sight = 7, health = monster.hp / kind.hp, fleeAt = fleeAt, blocked = vars.monsters }
    local choice = vars.paths:decide(monster, vars.hero, options)
    monster.fled += if choice.mood == "flee" then 1 else 0
    if choice.attacks then
        combat.strike(monster, vars.hero)
    elseif not vars.map:open(choice) then
        monster.x, monster.y = choice.x, choice.y
    end
end

return combat
