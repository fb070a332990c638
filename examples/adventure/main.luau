-- The Moon's Night Off. Each place is a file in scenes/, and each character, with all that they say, one in people/.
-- `clew solve --graph puzzles.svg` draws how the puzzles depend on each other.

local adventure = require("@clew/adventure")
local screens = require("@clew/screens")
local cutscenes = require("./cutscenes")
local tilda = require("./people/tilda")

require("./achievements")
require("./items")
require("./scenes/square")
require("./scenes/harbour")
require("./scenes/hill")
require("./scenes/observatory")
require("./scenes/lobby")
require("./scenes/pool")
require("./scenes/cellar")

-- What Tilda says when a hotspot has no answer of its own.
adventure.verb({
    name = "use",
    label = "Use",
    default = Ladder.new({ "It's doing fine without me.", "I can't think how.", "That wasn't in my training." }),
})
adventure.verb({
    name = "talk",
    label = "Talk to",
    default = Ladder.new({
        "Good evening. No? Suit yourself.",
        "Nothing. Well, it is late.",
        "They warned me that night work does this to people.",
    }),
})
adventure.verb({
    name = "take",
    label = "Take",
    default = Ladder.new({ "It would be missed.", "I have big pockets, but there are limits.", "It's happy there." }),
})

adventure.setup({
    scene = "square",
    player = tilda,
    start = cutscenes.opening,
    walkOnClick = true,
    unreachable = "I'd sink to the hat. I need something to walk on.",
    useWithFail = Ladder.new({
        "I don't see how that would help.",
        "Those two have nothing to say to each other.",
        "I could, but then I'd have to explain it to someone.",
        "No. Though I admire the thinking.",
    }),
})

adventure.gained:connect(function()
    sound.play("found")
end)

screens.title({
    title = "The Moon's Night Off",
    subtitle = "A small emergency in Lower Ebbing",
    hint = "{action:click} walks and acts. {action:menu} pauses and saves.",
    image = "art/title.png",
    music = "moonrise",
})
screens.pause()
