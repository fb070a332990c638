-- The game's own rules for a battle. The kit keeps the creatures, the type chart and the order.

local actors = require("@clew/actors")
local battle = require("@clew/battle")
local rpg = require("@clew/rpg")
local arena = require("./arena")

type Fighter = { creature: Creature, stages: StatStages }
type Turn = { user: Fighter, target: Fighter, move: string, priority: number, speed: number }

local vars = state.vars
local fight = {}
local chart = battle.TypeMatrix.new()

local function growth(base: number, rank: number): number
    return base + base * rank // 8
end

function fight.creature(id: string, rank: number): Creature
    return battle.Creature.new(id, rank, growth)
end

local function fighter(creature: Creature): Fighter
    local stages = battle.StatStages.new(creature.stats, 3, function(stage: number): number
        return 1.25 ^ stage
    end)
    return { creature = creature, stages = stages }
end

local function turn(user: Fighter, target: Fighter, move: string): Turn
    local priority = data.battle_move[move].priority
    return { user = user, target = target, move = move, priority = priority, speed = user.creature:stat("speed") }
end

local function strike(action: Turn)
    local user, target, move = action.user.creature, action.target.creature, data.battle_move[action.move]
    local words = `{user.name} uses {move.name}.`
    arena.lunge(user)
    if not random.chance(move.accuracy) then
        rpg.say(`{words} It misses!`)
        return
    end
    if move.power > 0 then
        local effect = chart:multiplierFor(move.type, target.types)
        local force = move.power * effect * (0.7 + user.level / 10) * random.number(0.85, 1.1)
        target:damage(math.ceil(force * user:stat("attack") / target:stat("defense")))
        words ..= if effect > 1 then " It hits hard!" elseif effect < 1 then " It does little." else ""
        sound.play("thump")
    end
    for stat, change in move.stages or {} do
        local moved = action.target.stages:change(stat, change) ~= 0
        words ..= ` {target.name}'s {stat} {if moved then "falls" else "can fall no further"}.`
    end
    arena.flash(target, move.type)
    rpg.say(words)
end

local function reward(winner: Creature, loser: Creature)
    local gain = winner:addExperience(loser.species.experience * loser.level)
    arena.refresh()
    if gain.levels > 0 then
        sound.play("@powerup", 0.5)
        rpg.say(`{winner.name} grows to level {winner.level}!`)
    end
    for _, move in gain.learned do
        rpg.say(`{winner.name} learns {data.battle_move[move].name}!`)
    end
    local into, name = winner:evolution(), winner.name
    if into then
        winner:evolve(into)
        arena.flash(winner, "plain")
        rpg.say(`{name} shines, and becomes {winner.name}!`)
    end
end

-- The id of a move or of an item, or "flee".
local function choose(ours: Creature, isWild: boolean): string
    local moves = {}
    for i, id in ours.moves do
        moves[i] = { text = `{data.battle_move[id].name} ({data.battle_move[id].type})`, value = id }
    end
    table.insert(moves, "Back")
    local pack = vars.pack
    local choice = rpg.ask(`What will {ours.name} do?`, {
        "Fight",
        {
            text = `Tonic ({pack:count("tonic")})`,
            value = "tonic",
            disabled = not pack:has("tonic") or ours.hp == ours.maxHp,
        },
        { text = `Honey cake ({pack:count("cake")})`, value = "cake", disabled = not pack:has("cake") or not isWild },
        { text = "Flee", value = "flee", disabled = not isWild },
    })
    choice = if choice == "Fight" then rpg.ask("Which move?", moves) else choice
    return if choice == "Back" then choose(ours, isWild) else choice
end

local function offerCake(wild: Creature): boolean
    vars.pack:remove("cake")
    if not random.chance(1.3 - wild.hp / wild.maxHp) then
        rpg.say(`{wild.name} wolfs the cake, but it is too lively to make friends.`)
        return false
    end
    state.flags.befriended = true
    sound.play("found")
    rpg.say(`{wild.name} eats the cake, and {if vars.party:add(wild) then "joins you" else "goes to wait at Maud's"}!`)
    return true
end

-- One of ours against theirs, until either is out. Gives how the battle ends, or nil if ours has fainted.
local function bout(ours: Fighter, theirs: Fighter, isWild: boolean): string?
    local own, foe = ours.creature, theirs.creature
    while not own.fainted do
        local choice = choose(own, isWild)
        local turns = { turn(theirs, ours, random.pick(foe.moves) :: string) }
        if choice == "flee" or choice == "cake" and offerCake(foe) then
            return choice
        elseif choice == "tonic" then
            vars.pack:remove("tonic")
            local healed = own:heal(data.item.tonic.stats.heals)
            sound.play("rested")
            arena.flash(own, "leaf")
            rpg.say(`{own.name} gets {healed} health back.`)
        elseif choice ~= "cake" then
            table.insert(turns, 1, turn(ours, theirs, choice))
        end
        for _, each in battle.battleOrder(turns) do
            strike(each)
            if each.target.creature.fainted then
                sound.play("faint")
                arena.leave(each.target.creature)
                rpg.say(`{each.target.creature.name} is tired out.`)
                return if foe.fainted then "won" else nil
            end
        end
    end
    return nil
end

-- Gives whether it was won. Whoever loses wakes up at Maud's.
function fight.battle(foe: Creature, opening: string, isWild: boolean?): boolean
    sound.play("rustle")
    sound.music("battle", { fade = 0.3 })
    screen.fadeOut(0.3, "white"):wait()
    local scope, theirs, result = Scope.new(), fighter(foe), nil
    scope
        :spawn(function()
            rpg.boxStyle = { anchor = "bottomRight", w = 720 }
            arena.open()
            screen.fadeIn(0.2)
            arena.enter(2, foe)
            rpg.say(opening)
            while not result and vars.party.lead do
                local ours = fighter(vars.party.lead)
                arena.enter(1, ours.creature)
                result = bout(ours, theirs, isWild == true)
                ours.stages:resetAll()
                if result == "won" then
                    reward(ours.creature, foe)
                end
            end
            screen.fadeOut(0.25):wait()
        end)
        :wait()
    scope:close()
    rpg.boxStyle = nil
    theirs.stages:resetAll()
    if not result then
        vars.party:heal()
        rpg.enter("village", { x = 4, y = 8 }, "up")
    end
    sound.music(data.area[rpg.area].music)
    screen.fadeIn(0.25)
    if not result then
        rpg.say("You had a lucky escape. I have seen to your creatures; do go more gently.", "maud")
    end
    return result == "won"
end

function fight.wild(id: string, rank: number)
    local foe = fight.creature(id, rank)
    if not fight.battle(foe, `A wild {foe.name} springs from the grass!`, true) then
        return
    end
    for _, item in actors.rollLoot("wild") do
        rpg.say(`It has left a {item.name} in the grass.`)
        vars.pack:add(item)
    end
end

return fight
