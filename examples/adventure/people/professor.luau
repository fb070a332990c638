-- He is sure that the Moon is up, because his telescope has sagged onto the town clock.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local professor: Character
professor = adventure.character({
    name = "professor",
    label = "Professor Azimuth",
    image = "art/professor.png",
    portrait = "art/professor-face.png",
    drawnFacing = "left",
    color = "#ffb0c8",
    hotspot = {
        walkTo = { 246, 150 },
        look = "He has been right for so long that he's stopped checking.",
        talk = adventure.Act.talk("professor"),
        use = "He's strictly theoretical.",
        take = "He hasn't been outdoors since the comet.",
        useWith = {
            pole = "His beard is one spark from being a comet.",
            moonwater = function()
                professor:say("A bucket is not evidence. Evidence comes through a telescope.")
            end,
            decoy = function()
                professor:say("There she is! No. No, I can smell her. How cruel.")
            end,
        },
        useWithAny = function()
            professor:say("Too near. I only look at things that are a long way off.")
        end,
    },
})

adventure.dialog({
    name = "professor",
    boxed = true,
    echo = true,
    nodes = {
        {
            lines = Step.when(
                "refuted",
                professor:line("Come in, come in. I know nothing, but come in."),
                professor:line("Be brief. The Moon is exceptionally fine tonight.")
            ),
            choices = {
                {
                    text = "The Moon isn't up.",
                    when = { notFlag = "metMoon" },
                    run = {
                        professor:line("My tables say that she is, and my telescope agrees. That's two against one."),
                        professor:line("Come back when you have it from the Moon herself."),
                    },
                },
                {
                    text = "I've just spoken to the Moon. She's in the bath.",
                    when = { flag = "metMoon", notFlag = "refuted" },
                    run = {
                        professor:line("Nonsense. Look through the telescope yourself."),
                        professor:line("If that Moon goes out, you may have my tables, and my model too!"),
                    },
                },
                {
                    text = "Could I have your tea cosy?",
                    when = { notFlag = "burnerLit" },
                    run = {
                        professor:line("And drink cold tea? It's all that I have, since the burner went out."),
                        professor:line("I understand how the Sun burns, but I can't find the matches."),
                    },
                },
                {
                    text = "What do you call Sun, Earth and Moon in a row?",
                    when = { flag = "heardClue", notFlag = "knowsWord" },
                    run = {
                        professor:line("Syzygy."),
                        tilda:line("Bless you."),
                        professor:line("Everyone says that. It's why I live on a hill."),
                        Step.setFlag("knowsWord"),
                    },
                },
                { text = "Clear skies, Professor.", ends = true },
            },
        },
    },
})

return professor
