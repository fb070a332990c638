-- He has a story that nobody has heard to the end, and a wheel that he will not let go of.

local adventure = require("@clew/adventure")
local tilda = require("./tilda")

local captain: Character

local function swapWheel()
    tilda:say("Captain, would you hold this for a moment? It's the new kind of wheel.")
    tilda:play("reach")
    adventure.takeAway("ring")
    adventure.give("wheel")
    state.flags.swappedWheel = true
    captain:say("Light on the hand! And it floats! Why, she handles just the same.")
end

captain = adventure.character({
    name = "captain",
    label = "Captain Bollard",
    image = "art/captain.png",
    portrait = "art/captain-face.png",
    color = "#8fd0ff",
    hotspot = {
        walkTo = { 256, 148 },
        look = "Holding a steady course. The mud helps.",
        talk = adventure.Act.talk("captain"),
        use = "He's in use.",
        take = "He comes with the boat.",
        useWith = {
            ring = swapWheel,
            coin = function()
                captain:say("Keep it. I've had my money's worth.")
            end,
            shell = function()
                captain:say("Don't waste it on me. Find somebody who can sing.")
            end,
            moonwater = function()
                captain:say("It's a start. Now bring me nine million more.")
            end,
        },
        useWithAny = function()
            captain:say("No cargo while we're under way!")
        end,
    },
})

local function loseThread()
    state.note("interruptions")
    captain:say("Now you've made me lose my place. I'll have to start again.")
end

local function finishStory()
    captain:say("...and that's how I met my wife.")
    captain:say("Well, I never. So that's how it ends.")
    state.flags.heardStory = true
    captain:say("Have this shell. The sea went out of it with the tide, so there's room in it for a song.")
    adventure.give("shell")
end

adventure.dialog({
    name = "captain",
    boxed = true,
    echo = true,
    nodes = {
        {
            name = "deck",
            lines = captain:line("Ahoy! Stand clear, we're making nought knots!"),
            choices = {
                {
                    text = "Where has the sea gone?",
                    run = {
                        captain:line("Out. It's the Moon who fetches it back, and she's not shown up."),
                        captain:line("It left in such a hurry that it forgot a jellyfish."),
                    },
                },
                {
                    text = "Tell me your story. All of it.",
                    when = { flag = "readWish", notFlag = "heardStory" },
                    next = "fog",
                },
                {
                    text = "Can I borrow your wheel?",
                    when = { flag = "moonWilling", notFlag = "swappedWheel" },
                    run = {
                        captain:line("These hands have held something round for forty years."),
                        captain:line("They wouldn't know what to do with themselves."),
                    },
                },
                { text = "Steady as she goes.", ends = true },
            },
        },
        {
            name = "fog",
            lines = captain:line(
                "It was the winter of the great fog. So thick that we cut it up and sold it as mattresses."
            ),
            choices = {
                { text = "You can't cut fog.", run = loseThread, next = "fog" },
                { text = "Go on.", next = "whale" },
                { text = "Is that the time?", ends = true },
            },
        },
        {
            name = "whale",
            lines = captain:line(
                "On the third day we were swallowed by a whale. The biggest fish I ever saw from inside."
            ),
            choices = {
                { text = "A whale isn't a fish.", run = loseThread, next = "fog" },
                { text = "That happened to my aunt!", run = loseThread, next = "fog" },
                { text = "Goodness.", next = "door" },
            },
        },
        {
            name = "door",
            lines = captain:line(
                "And there, behind the tonsils, was a little green door. I knocked. It opened. And..."
            ),
            choices = {
                { text = "And? AND?", run = loseThread, next = "fog" },
                { text = "...", name = "Say nothing", run = finishStory, ends = true },
                { text = "Let me guess: a mermaid.", run = loseThread, next = "fog" },
            },
        },
    },
})

return captain
