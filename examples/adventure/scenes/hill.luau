local adventure = require("@clew/adventure")
local tilda = require("../people/tilda")
local wolf = require("../people/wolf")

local function takePlank()
    tilda:play("reach")
    sound.play("thud")
    state.flags.tookPlank = true
    adventure.give("plank")
    tilda:say("It came off in my hand. After a while.")
end

local function hangDecoy()
    tilda:play("pole")
    adventure.takeAway("decoy")
    state.flags.decoyHung = true
    wolf:say("She's here! A little small. A little ripe. No matter!")
    sound.play("howl")
    wolf:play("howl")
    tilda:say("That's beautiful. If only I could carry it down to the baths.")
end

local function fireflies()
    things.new("emitter", {
        x = 200,
        y = 130,
        w = 380,
        h = 60,
        color = "#d8ff8a",
        rate = 4,
        lifetime = 3,
        speed = 5,
        spread = 360,
        size = 1.5,
        endScale = 1,
        endAlpha = 0,
    })
end

adventure.scene({
    name = "hill",
    title = "the hill",
    music = "stars",
    layers = { { image = "art/hill.png" }, { image = "art/hill-near.png", depth = 1 } },
    floors = {
        { { 4, 152 }, { 136, 152 }, { 150, 140 }, { 280, 134 }, { 324, 121 }, { 350, 121 }, { 352, 172 }, { 4, 175 } },
    },
    perspective = { farY = 120, far = 0.66, nearY = 152, near = 1 },
    actors = { { character = wolf, at = { 104, 132 }, facing = "right" } },
    props = {
        { name = "plank", image = "art/paling.png", at = { 226, 104 }, when = { notFlag = "tookPlank" } },
        { name = "decoy", image = "art/decoy.png", at = { 124, 44 }, when = "decoyHung" },
    },
    ambience = fireflies,
    hotspots = {
        {
            name = "plank",
            label = "loose plank",
            walkTo = { 220, 141 },
            look = "It's hanging on by one nail, and habit.",
            take = takePlank,
            use = takePlank,
        },
        {
            name = "decoy",
            label = "shining cheese",
            walkTo = { 140, 152 },
            look = "Waxing, with a rind.",
            take = "He'd be heartbroken.",
        },
        {
            name = "hook",
            label = "hook",
            area = { 134, 44, 26, 22 },
            when = { notFlag = "decoyHung" },
            walkTo = { 140, 152 },
            facing = "right",
            look = "A hook for a lantern. From the wolf's rock, it's just where the Moon should be.",
            useWith = {
                decoy = hangDecoy,
                cheese = "He'd never see it in the dark. It has to shine.",
                moonwater = "It shines, but nobody ever wrote an ode to a bucket.",
                pole = "There's nothing on it to light.",
            },
        },
        {
            name = "tree",
            label = "oak",
            area = { 26, 40, 40, 98 },
            walkTo = { 50, 153 },
            look = "Somebody has carved 'L + M' in it. With a claw.",
            use = "I gave up climbing when I got the pole.",
            useWith = { decoy = "There's a hook at the end of that branch." },
        },
        {
            name = "fence",
            label = "fence",
            area = { 194, 102, 86, 34 },
            walkTo = { 220, 141 },
            look = "It keeps the wolf away from the professor, provided that neither walks round it.",
        },
        {
            name = "telescope",
            label = "telescope",
            area = { 278, 44, 34, 20 },
            look = "It has drooped. It's pointing at the town, not the sky.",
        },
        {
            name = "town",
            label = "Lower Ebbing",
            area = { 134, 84, 60, 44 },
            look = "Every one of those little lights is my fault.",
        },
    },
    exits = {
        { to = "square", side = "left", walkTo = { 10, 166 } },
        { to = "observatory", area = { 322, 82, 28, 38 }, walkTo = { 336, 123 } },
    },
})

return nil
