-- The dragon who heats the baths. He cannot sleep, and dogs make him sneeze.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local clinker: Character

local function readAloud()
    tilda:say("Lie down, Clinker. 'Lunar Tables, volume nine. On the first of March, at 6.02.'")
    clinker:say("Ooh. What happens on the second?")
    tilda:say("'At 6.51.'")
    clinker:say("I didn't... see that... coming...")
    screen.fadeOut(0.6):wait()
    adventure.takeAway("tables")
    state.flags.asleep = true
    screen.fadeIn(0.6):wait()
    sound.play("solved")
    tilda:say("Out like a lamp. That bath will be cold in no time.")
end

clinker = adventure.character({
    name = "clinker",
    label = "Clinker",
    image = "art/clinker.png",
    portrait = "art/clinker-face.png",
    color = "#ffa070",
    hotspot = {
        walkTo = { 166, 156 },
        look = "A dragon in a flat cap. The bags under his eyes have bags.",
        talk = adventure.Act.talk("clinker"),
        use = "Ow. Hot.",
        take = "He'd burn a hole in my pocket.",
        useWith = {
            tables = readAloud,
            pole = function()
                clinker:say("Aw, look at it. Is it a baby?")
            end,
            moonwater = function()
                clinker:say("Throw that and I'll only steam. And then I'll be awake AND damp.")
            end,
            song = function()
                clinker:say("Too exciting. And it makes my nose tickle, somehow.")
            end,
            cheese = function()
                clinker:say("Cheese, at night? I'd never sleep again.")
            end,
        },
        useWithAny = function()
            clinker:say("Is it for burning? No? Then I'm not trained for it.")
        end,
    },
})

adventure.dialog({
    name = "clinker",
    boxed = true,
    echo = true,
    nodes = {
        {
            lines = clinker:line("Are you my relief? They said there'd be a relief. That was in the old king's time."),
            choices = {
                {
                    text = "Could you stop for a bit?",
                    run = {
                        clinker:line("If I'm awake, I'm alight. And I haven't slept for forty years."),
                        clinker:line("Mum used to read to me. Something long, with numbers in and no plot."),
                    },
                },
                {
                    text = "What have you got against dogs?",
                    run = {
                        clinker:line("Nothing! It's the fur. One sniff, and I sneeze."),
                        clinker:line("Last time, the whole pool went out through the roof. With a colonel on top."),
                    },
                },
                { text = "Keep up the good work.", ends = true },
            },
        },
    },
})

return clinker
