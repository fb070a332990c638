-- She stays until she feels missed and the water is cold, and then she needs a way up.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local moon: Character

local function playOde()
    tilda:say("There's a message for you.")
    tilda:play("reach")
    sound.play("howl", 0.6)
    wait(3)
    moon:say("'Thou splendid bun.'")
    moon:say("I always thought that he'd shut his tail in something. It was for me? Every night?")
    adventure.takeAway("song")
    state.flags.moonMoved = true
    sound.play("solved")
    if not state.flags.asleep then
        moon:say("I ought to go back. I will, too. The moment that this water stops being lovely.")
    end
end

moon = adventure.character({
    name = "moon",
    label = "the Moon",
    image = "art/moon.png",
    portrait = "art/moon-face.png",
    color = "#fbf6c9",
    hotspot = {
        walkTo = { 146, 164 },
        look = "She's smaller than I expected. But then she's usually further away.",
        talk = adventure.Act.talk("moon"),
        use = "I'm not pushing the Moon. I'd never hear the end of it.",
        take = "Seventy quintillion tons, and wet.",
        useWith = {
            song = playOde,
            pole = function()
                moon:say("I reflect, dear. I don't ignite.")
            end,
            shell = function()
                moon:say("It's empty. Like my postbag.")
            end,
            cheese = function()
                moon:say("I have heard that joke, you know.")
            end,
            decoy = function()
                moon:say("My understudy? I hope she likes being stared at by owls.")
            end,
            tables = function()
                moon:say("I don't read my rota in the bath.")
            end,
            ring = function()
                moon:say("Rings are Saturn's thing. So showy.")
            end,
        },
        useWithAny = function()
            moon:say("Unless it's a loofah, no.")
        end,
    },
})

adventure.dialog({
    name = "moon",
    boxed = true,
    echo = true,
    nodes = {
        {
            lines = Step.when(
                "moonWilling",
                moon:line("Do hurry, dear. I'm getting new craters from the cold."),
                moon:line("If you've come about the tides, I'm not here.")
            ),
            choices = {
                {
                    text = "Everybody misses you.",
                    when = { notFlag = "moonMoved" },
                    run = {
                        moon:line("They miss seeing where the kerb is."),
                        moon:line("Let me hear one voice that misses ME. People used to write me songs."),
                    },
                },
                {
                    text = "You can't stay in there for ever.",
                    when = { notFlag = "asleep" },
                    run = moon:line("It's minus two hundred where I work. While this water's hot, I'm in it."),
                },
                {
                    text = "Couldn't the Sun cover for you?",
                    when = { notFlag = "moonWilling" },
                    run = moon:line(
                        "He did once. You called it an eclipse, and screamed. No, wait, that was me covering for him."
                    ),
                },
                {
                    text = "How do I get you back up?",
                    when = "moonWilling",
                    run = {
                        moon:line("Open the dome, and give me a push. A really tremendous one, from underneath."),
                        moon:line("Ask at the desk. I gather that it's been done before."),
                    },
                },
                { text = "Don't go anywhere.", ends = true },
            },
        },
    },
})

return moon
