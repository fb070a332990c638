-- She wants a penny and a cap. Later she has the cellar key, and the comb.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local brine: Character

local function admit()
    if not adventure.has("cap") then
        brine:say("Penny and cap together, dear. I don't do instalments. Where's your cap?")
    elseif not adventure.has("coin") then
        brine:say("Very smart. It'll look even smarter with a penny.")
    else
        tilda:play("reach")
        brine:say("Your cap is looking at me.")
        tilda:say("Is there a rule against that?")
        brine:say("There will be tomorrow. In you go.")
        adventure.takeAway("coin")
        adventure.takeAway("cap")
        state.flags.admitted = true
        sound.play("solved")
        tilda:say("I'll let it off at the footbath. It has been through enough.")
    end
end

brine = adventure.character({
    name = "brine",
    label = "Mrs Brine",
    image = "art/brine.png",
    portrait = "art/brine-face.png",
    color = "#d8b8ff",
    hotspot = {
        area = { 184, 76, 32, 36 },
        walkTo = { 172, 150 },
        look = "Thirty years at that desk, and nobody has ever run by the pool.",
        talk = adventure.Act.talk("brine"),
        use = "Nobody uses Mrs Brine.",
        take = "The building would fall down.",
        useWith = {
            coin = admit,
            cap = admit,
            cosy = function()
                brine:say("Right shape, dear, but it's wool. Put something waterproof over it.")
            end,
            tables = function()
                brine:say("Not while I'm on duty. I'd be out like a light.")
            end,
        },
        useWithAny = function()
            brine:say("If it's lost, it goes in the box. If it isn't, take it off my desk.")
        end,
    },
})

adventure.dialog({
    name = "brine",
    boxed = true,
    echo = true,
    nodes = {
        {
            lines = brine:line("No running, no diving, no singing. Yes?"),
            choices = {
                {
                    text = "Is the Moon in there?",
                    once = true,
                    when = { notFlag = "admitted" },
                    run = {
                        brine:line("I can't discuss our bathers."),
                        tilda:line("Large, round, lights up the corridor?"),
                        brine:line("That could be any of our regulars."),
                    },
                },
                {
                    text = "I need to go in.",
                    when = { notFlag = "admitted" },
                    run = {
                        brine:line("One penny, and a waterproof cap."),
                        tilda:line("It's an emergency. The sea has gone."),
                        brine:line("Then we'll be busy. One penny, and a waterproof cap."),
                    },
                },
                {
                    text = "Could you turn the hot water off?",
                    when = { flag = "metMoon", notFlag = "solvedCrossword" },
                    run = {
                        brine:line("That's Clinker's job, in the cellar. And the key is under my crossword."),
                        brine:line("I don't lift my crossword until it's finished."),
                        brine:line("Nine down: 'Sun, Earth and Moon in a row.' I've got a Z in it, God help me."),
                        Step.setFlag("heardClue"),
                    },
                },
                {
                    text = "Nine down is 'syzygy'.",
                    when = { flag = "knowsWord", notFlag = "solvedCrossword" },
                    run = {
                        brine:line("There's no call for language."),
                        brine:line("...It fits. Eleven years I've been on this one."),
                        Step.setFlag("solvedCrossword"),
                        adventure.Act.give("key"),
                        brine:line("Take the key. I'd like to be alone for a moment."),
                    },
                },
                {
                    text = "Has anyone ever left by the roof?",
                    when = "moonWilling",
                    run = {
                        brine:line("Only the colonel. He brought his spaniel down to see the boiler."),
                        brine:line("Clinker sneezed, and up went the pool. It's lucky the dome was open."),
                    },
                },
                { text = "I'll let you get on.", ends = true },
            },
        },
    },
})

return brine
