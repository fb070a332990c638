-- It has no art yet, so it is drawn as a sketch: give a scene `layers` and a character an `image` when you have them.
-- F1 shows the outlines, and F2 opens the debug menu. `clew solve` proves that it can be won from anywhere.

local adventure = require("@clew/adventure")
local screens = require("@clew/screens")

local ada = adventure.character({ name = "ada", label = "Ada", color = "#ffd166", speed = 150, start = { 200, 240 } })

local bone = adventure.item({ name = "bone", description = "Somebody has been working on it." })
local key = adventure.item({ name = "key", description = "Brass, and a little damp." })

local home = adventure.ending({ name = "home", title = "Home at last", text = "Ada resolves to get a spare." })

local chat = adventure.dialog({
    name = "dog",
    nodes = {
        {
            lines = ada:line("Hello, Biscuit."),
            choices = {
                { text = "Have you seen my key?", run = "He is sitting on it." },
                { text = "Who is a good dog?", once = true, run = "He would rather not say." },
                { text = "Stay.", ends = true },
            },
        },
    },
})

local dog: Character
dog = adventure.character({
    name = "dog",
    label = "Biscuit",
    color = "#d9a066",
    w = 64,
    h = 40,
    speed = 200,
    hotspot = {
        look = "He looks far too pleased with himself.",
        talk = chat,
        useWith = {
            [bone] = function()
                adventure.takeAway(bone)
                dog:say("Wuff!")
                dog:walk(90, 270)
                adventure.give(key)
                ada:say("There it is.")
            end,
        },
    },
})

local porch = adventure.scene({
    name = "porch",
    title = "the porch",
    hotspots = {
        {
            name = "door",
            area = { 280, 60, 84, 140 },
            walkTo = { 322, 212 },
            look = "My own front door.",
            use = "Locked. I was very thorough.",
            useWith = { [key] = home },
        },
    },
    exits = { { to = "garden", side = "right" } },
})

adventure.scene({
    name = "garden",
    title = "the garden",
    actors = { { character = dog, at = { 440, 250 }, facing = "left", when = { notItem = key } } },
    holes = { { 220, 216, 90, 30 } },
    hotspots = {
        {
            name = "bush",
            area = { 220, 160, 90, 80 },
            walkTo = { 200, 240 },
            look = "Something has been buried under it.",
            use = Step.when(
                "dug",
                "Nothing but roots now.",
                { Step.setFlag("dug"), adventure.Act.give(bone), "A bone!" }
            ),
        },
    },
    exits = { { to = porch, side = "left" } },
})

adventure.setup({
    scene = porch,
    player = ada,
    start = "Now, where did I leave that key?",
    walkOnClick = true,
    floors = { { 0, 200, 640, 84 } },
    useWithFail = Ladder.new({ "That is not going to work.", "Still no." }, "The {item} stays with me."),
})

screens.pause()
