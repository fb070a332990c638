local adventure = require("@clew/adventure")
local cutscenes = require("../cutscenes")
local clinker = require("../people/clinker")
local tilda = require("../people/tilda")

local function drip()
    while true do
        wait(2.7)
        sound.play("drip")
    end
end

adventure.scene({
    name = "cellar",
    title = "the cellar",
    music = "stoking",
    layers = {
        { image = "art/cellar.png", when = { notFlag = "asleep" } },
        { image = "art/cellar-cold.png", when = "asleep" },
        { image = "art/cellar-near.png", depth = 1 },
    },
    floors = { { { 40, 148 }, { 340, 150 }, { 380, 174 }, { 40, 168 } } },
    actors = { { character = clinker, at = { 214, 146 }, facing = "right", when = { notFlag = "asleep" } } },
    props = {
        { name = "fire", image = "art/fire.png", at = { 246, 101 }, clip = "loop", when = { notFlag = "asleep" } },
        { name = "sleeper", image = "art/clinker.png", at = { 181, 102 }, clip = "sleep", when = "asleep" },
    },
    ambience = drip,
    hotspots = {
        {
            name = "sleeper",
            label = "Clinker",
            walkTo = { 246, 152 },
            facing = "left",
            look = "Forty years of steam, bottled up behind one small nose.",
            talk = "'On the third of March, at 7.40.' He smiled.",
            use = "It would take more than a shake. It would take a sneeze.",
            useWith = {
                fur = Step.when(
                    "domeOpen",
                    cutscenes.finale,
                    tilda:line("Not with the dome shut. I want her in the sky, not in the ceiling.")
                ),
                comb = "He has nothing to comb. The wolf has.",
            },
            useWithAny = "Let sleeping dragons lie. Until I need him.",
        },
        {
            name = "gauge",
            label = "gauge",
            area = { 289, 61, 22, 22 },
            look = "It goes: 'Tepid', 'Nice', 'Soup', 'Colonel'.",
        },
        {
            name = "boiler",
            label = "boiler",
            area = { 234, 30, 96, 110 },
            walkTo = { 290, 152 },
            look = "The big pipe comes out in the middle of the pool. Right under the Moon.",
            use = "It has no controls. It just has Clinker.",
            useWith = {
                moonwater = "He'd only light it again.",
                pole = "That would be like giving a lighthouse a candle.",
                tables = "There's a kinder way to use it, and a duller one.",
            },
        },
        {
            name = "valve",
            label = "valve",
            area = { 362, 38, 20, 20 },
            walkTo = { 336, 154 },
            look = "Rusted solid at 'Full'.",
            use = "It won't turn. I think the rust is load-bearing.",
            take = "It won't turn. I think the rust is load-bearing.",
        },
        {
            name = "sign",
            label = "sign",
            area = { 106, 62, 30, 34 },
            look = "'No dogs, wolves or parts thereof.' It's scorched round the edges.",
        },
        {
            name = "tally",
            label = "chalk marks",
            area = { 142, 68, 28, 30 },
            look = "He's been counting sheep. It says 'continued on next wall'.",
        },
        {
            name = "coal",
            label = "coal",
            area = { 340, 108, 60, 42 },
            walkTo = { 336, 154 },
            look = "His lunch.",
            take = "I don't take a working dragon's lunch.",
        },
    },
    exits = { { to = "lobby", area = { 4, 40, 50, 100 }, walkTo = { 56, 150 } } },
})

return nil
