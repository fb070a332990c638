-- He has an ode to the Moon, and cannot sing it to an empty sky.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local wolf: Character

local function record()
    if not state.flags.decoyHung then
        wolf:say("Sing? To nothing? Madam, I am not a dog.")
        return
    end
    tilda:say("Once more, from the top? Into the shell, please.")
    sound.play("howl")
    wolf:play("howl")
    wolf:say("'O Moon, thou pearl, thou plate, thou splendid bun! I never cared a button for the Sun.'")
    adventure.takeAway("shell")
    adventure.give("song")
    tilda:say("Thirty-nine more verses, and it all fitted in.")
end

local function groom()
    wolf:say("Ah! One must look one's best for her return. Behind the ears, if you would.")
    tilda:play("reach")
    tilda:play("reach")
    adventure.takeAway("comb")
    adventure.give("fur")
    tilda:say("The comb is lost in there for good, but I've got enough for a small second wolf.")
end

wolf = adventure.character({
    name = "wolf",
    label = "Lupo",
    image = "art/wolf.png",
    portrait = "art/wolf-face.png",
    color = "#c0e8a0",
    hotspot = {
        walkTo = { 146, 152 },
        look = "A wolf in a bow tie. His coat could do with combing.",
        talk = adventure.Act.talk("wolf"),
        use = "One doesn't pat a baritone.",
        take = function()
            wolf:say("Kindly do not pluck the soloist. If I am to be groomed, let it be with a comb.")
        end,
        useWith = {
            shell = record,
            comb = groom,
            cheese = function()
                wolf:say("The figure is hers. But where is the radiance? And she ought to be overhead.")
            end,
            decoy = function()
                wolf:say("Oh, that's very like. But I cannot sing downward. Could it go higher?")
            end,
            moonwater = function()
                wolf:say("Her very light! But she is round, madam, and has no handle.")
            end,
        },
        useWithAny = function()
            wolf:say("Gifts at the stage door, please.")
        end,
    },
})

adventure.dialog({
    name = "wolf",
    boxed = true,
    echo = true,
    nodes = {
        {
            lines = Step.when(
                "decoyHung",
                wolf:line("I am in voice, madam. I am tremendously in voice."),
                wolf:line("Tonight's recital is cancelled. Do not ask for your money back.")
            ),
            choices = {
                {
                    text = "Are you going to eat me?",
                    once = true,
                    run = wolf:line("Before singing? It coats the throat."),
                },
                {
                    text = "Why aren't you howling?",
                    when = { notFlag = "decoyHung" },
                    run = {
                        wolf:line("At what? Nine years I've worked on my Ode to the Moon, and she doesn't come."),
                        wolf:line("I need something round, shining and overhead. I am not fussy. I am an artist."),
                    },
                },
                {
                    text = "The Moon thinks that nobody misses her.",
                    when = { flag = "metMoon", notFlag = "moonMoved" },
                    run = {
                        wolf:line("If only she could hear my ode! But the baths do not admit dogs."),
                        wolf:line("I explained the difference. They fetched a broom."),
                    },
                },
                { text = "Good night, maestro.", ends = true },
            },
        },
    },
})

return wolf
