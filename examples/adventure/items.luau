local adventure = require("@clew/adventure")
local tilda = require("./people/tilda")

-- Their pictures are the frames of one sheet, in this order.
local function item(definition: { [string]: any })
    definition.image = "art/items.png"
    definition.frame = #adventure.items
    adventure.item(definition)
end

local function dipCheese()
    sound.play("splash")
    adventure.takeAway("moonwater")
    adventure.takeAway("cheese")
    adventure.give("decoy")
    tilda:say("It's round, it has craters, and now it shines. I'd howl at it myself.")
end

item({
    name = "pole",
    label = "lamplighter's pole",
    description = "A flame for lighting things, and a hook for turning gas taps. It folds.",
    useWith = {
        cosy = "It's meant to keep things warm, but not that warm.",
        cheese = "This is no time for toasted cheese. There is no other such time.",
        tables = "I light lamps. I don't burn books, even this one.",
    },
})
item({ name = "plank", label = "plank", description = "A fence with no friends. Or a very small bridge." })
item({ name = "cosy", label = "tea cosy", description = "Thick wool. Just my size, but not a bit waterproof." })
item({
    name = "cap",
    label = "bathing cap",
    description = "Jellyfish outside, wool inside. Waterproof, and only slightly alive.",
})
item({ name = "coin", label = "penny", description = "One wish, used." })
item({
    name = "shell",
    label = "empty shell",
    description = "The sea has gone out of it. It will keep the next fine sound that it hears.",
})
item({
    name = "song",
    label = "shell with an ode in it",
    description = "Forty verses, to the Moon. It's warm to the touch.",
})
item({
    name = "bucket",
    label = "bucket",
    description = "For rinsing bathers, who never expect it.",
    useWith = { cheese = "A cheese in a dry bucket. Something is missing." },
})
item({
    name = "moonwater",
    label = "bucket of moonlight",
    description = "The Moon's bathwater. Anything dipped in this would shine all night.",
    useWith = {
        cheese = dipCheese,
        shell = "It needs to sound better, not look better.",
        tables = "It would take more than that to brighten this book.",
    },
})
item({
    name = "cheese",
    label = "model moon",
    description = "It's a cheese. The shape is right, but it doesn't shine.",
})
item({ name = "decoy", label = "shining cheese", description = "Hung up high, it would fool anyone who wanted it to." })
item({
    name = "tables",
    label = "Lunar Tables",
    description = "Volume nine. 'On the first of March, at 6.02. On the second, at 6.51. On the...' I nearly dropped off.",
})
item({ name = "key", label = "cellar key", description = "It's warm. So is the door that it belongs to." })
item({ name = "ring", label = "life ring", description = "Round, with a good grip. You could steer with it, almost." })
item({ name = "wheel", label = "ship's wheel", description = "Eight spokes, and a square hole in the middle." })
item({ name = "comb", label = "comb", description = "Lost in the year of the colonel. Good for a thick coat." })
item({ name = "fur", label = "tuft of wolf", description = "My nose itches just from carrying it." })

return nil
