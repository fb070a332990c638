local adventure = require("@clew/adventure")
local professor = require("../people/professor")
local tilda = require("../people/tilda")

local function takeCosy()
    professor:say("Unhand that! With the burner out, it's all that keeps my tea alive.")
end

local function lightBurner()
    if state.flags.burnerLit then
        tilda:say("It's lit. I don't do encores.")
        return
    end
    tilda:play("reach")
    sound.play("flame")
    state.flags.burnerLit = true
    professor:say("Fire! How ingenious. Take that woollen thing away before it catches.")
    adventure.give("cosy")
end

local function peer()
    if state.flags.clockOut then
        tilda:say("A fine view of a dark clock.")
    elseif state.flags.metMoon then
        tilda:say("Professor, your Moon has hands. It says ten past ten.")
        professor:say("Canals. I'm writing a paper on them.")
        tilda:say("It's the town clock. He'll never believe it while the thing is lit.")
        state.flags.sawClock = true
    else
        professor:say("Hands off! That is for people with serious news about the Moon.")
    end
end

local function readBoard()
    tilda:say("Sun, Earth and Moon in a row. He has labelled it, but he writes like a spider on ice.")
    if state.flags.heardClue and not state.flags.knowsWord then
        tilda:say("That's Mrs Brine's nine down! I'll ask him what it says.")
    end
end

local function recant()
    professor:say("She went out! I was looking straight at her, and she went out!")
    tilda:walk(246, 150, "left")
    professor:say("Forty years of tables, and all wrong. Take them. Take the model too.")
    state.flags.refuted = true
    adventure.give("tables")
    adventure.give("cheese")
    tilda:say("This is a cheese.")
    professor:say("The grant was very small.")
end

adventure.scene({
    name = "observatory",
    title = "the observatory",
    music = "stars",
    layers = { { image = "art/observatory.png" }, { image = "art/observatory-near.png", depth = 1 } },
    floors = { { { 30, 146 }, { 350, 146 }, { 356, 136 }, { 390, 136 }, { 372, 174 }, { 50, 174 } } },
    holes = { { 64, 152, 40, 13 } },
    actors = { { character = professor, at = { 214, 143 }, facing = "left" } },
    props = {
        { name = "orrery", image = "art/orrery.png", at = { 56, 104 }, clip = "loop", baseline = 158 },
        { name = "model", image = "art/model.png", at = { 93, 109 }, baseline = 159, when = { notFlag = "refuted" } },
        { name = "cosy", image = "art/cosy.png", at = { 306, 93 }, when = { notFlag = "burnerLit" } },
        { name = "flame", image = "art/flame.png", at = { 313, 110 }, clip = "loop", when = "burnerLit" },
        { name = "clock", image = "art/far-clock.png", at = { 72, 83 }, when = { notFlag = "clockOut" } },
    },
    triggers = { { name = "recant", when = { flag = "clockOut", notFlag = "refuted" }, run = recant } },
    hotspots = {
        {
            name = "burner",
            label = "spirit burner",
            area = { 306, 110, 20, 12 },
            walkTo = { 298, 147 },
            look = Step.when(
                "burnerLit",
                tilda:line("Two hundred and thirteen."),
                tilda:line("It has gone out. I take that sort of thing personally.")
            ),
            use = "I can't light it with my fingers. I have a pole for that.",
            useWith = { pole = lightBurner },
        },
        {
            name = "cosy",
            label = "tea cosy",
            walkTo = { 298, 147 },
            look = "Thick, woolly, and shaped very like a hat.",
            take = takeCosy,
            use = takeCosy,
            useWith = { pole = "The burner underneath would be a better place to start." },
        },
        {
            name = "model",
            label = "model moon",
            walkTo = { 116, 160 },
            look = "A perfect little Moon. It smells of Edam.",
            take = function()
                professor:say("Leave it! While the Moon is in the sky, the model stays on its stick.")
            end,
        },
        {
            name = "orrery",
            label = "orrery",
            walkTo = { 116, 160 },
            look = "The solar system, by clockwork. Mars is a radish.",
            use = "I've enough trouble with the real one.",
        },
        {
            name = "telescope",
            label = "telescope",
            area = { { 96, 54 }, { 154, 76 }, { 206, 104 }, { 202, 112 }, { 146, 96 }, { 96, 76 } },
            walkTo = { 196, 147 },
            facing = "left",
            look = peer,
            use = peer,
        },
        { name = "board", label = "blackboard", area = { 252, 50, 62, 44 }, look = readBoard },
        {
            name = "books",
            label = "books",
            area = { 4, 34, 48, 100 },
            walkTo = { 44, 148 },
            look = "'Space: Is There Enough?' 'Great Bears I Have Known.' 'Pluto: A Defence.'",
            take = "These look quite exciting. He keeps the really dull one on him.",
        },
    },
    exits = { { to = "hill", area = { 354, 74, 36, 58 }, walkTo = { 370, 140 } } },
})

return nil
