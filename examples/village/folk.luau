-- What the events ask of the other kits. village.mwl and wood.mwl name these functions.

local rpg = require("@clew/rpg")
local fight = require("./fight")

local vars = state.vars
local folk = {}

local function give(id: string, count: number, words: string)
    vars.pack:add(id, count)
    sound.play("found")
    rpg.say(words)
end

function folk.choosePartner()
    local choices = {}
    for i, id in { "cindercub", "puddlepup", "sproutle" } do
        choices[i] = { text = `{data.species[id].name} ({data.species[id].types[1]})`, value = id }
    end
    local partner = fight.creature(rpg.ask("Who will go with you?", choices, "maud"), 3)
    vars.party:add(partner)
    give("tonic", 2, `{partner.name} trots over to you. Maud slips two tonics into your pack.`)
end

function folk.rest()
    sound.play("rested")
    camera.flash(0.4, 0.6)
    vars.party:heal()
end

function folk.pick()
    give("petal", 1, `You pick a moonpetal. That makes {vars.pack:count("petal") + 1}.`)
end

function folk.openChest()
    give("tonic", 2, "Two tonics are packed in the straw.")
end

function folk.takeCake()
    give("cake", 1, "Pip gives you a honey cake, only a little nibbled.")
end

function folk.takeSavings()
    vars.pack.money += 25
    sound.play("@coin")
end

function folk.brew()
    assert(vars.pack:craft("salve"))
    sound.play("found")
    rpg.say("Maud grinds the petals, and hands you a pot of silver salve.")
end

-- The story needs to know only how a battle ends, so `clew solve` tries both ways in place of fighting it.
local function challenge(species: string, level: number, words: string): boolean
    local outcome = rpg.minigame(function()
        rpg.outcome(if fight.battle(fight.creature(species, level), words) then "won" else "lost")
    end, { "won", "lost" })
    return outcome == "won"
end

function folk.duel()
    state.flags.shears = challenge("duskowl", 5, "Isla sends out Duskowl!")
end

function folk.calm()
    state.flags.calmed = challenge("thornhart", 6, "The Thornhart charges!")
    if state.flags.calmed then
        vars.pack:remove("salve")
    end
end

function folk.trade()
    local shop, pack = vars.shop, vars.pack
    while true do
        local choices = {}
        for _, line in shop.stock do
            local text = `Buy a {data.item[line.item].name} for {line.price} (you have {pack:count(line.item)})`
            table.insert(
                choices,
                { text = text, value = line.item, disabled = line.price > pack.money or line.quantity == 0 }
            )
        end
        local offer = `Sell a silver acorn for {shop:offer("acorn")}`
        table.insert(choices, { text = offer, value = "acorn", disabled = not pack:has("acorn") })
        table.insert(choices, { text = "Goodbye", value = "Goodbye", disabled = false })
        local choice = rpg.ask(`What will it be? You have {pack.money} coins.`, choices, "tobin")
        if choice == "Goodbye" then
            return
        end
        assert(if choice == "acorn" then shop:sell(pack, choice) else shop:buy(pack, choice))
        sound.play("@coin", 0.5)
    end
end

return folk
