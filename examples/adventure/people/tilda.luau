local adventure = require("@clew/adventure")

return adventure.character({
    name = "tilda",
    label = "Tilda",
    image = "art/tilda.png",
    portrait = "art/tilda-face.png",
    color = "#ffd873",
    speed = 84,
    start = { 60, 156 },
})
