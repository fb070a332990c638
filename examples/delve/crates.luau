-- Heroes push crates. One that goes into water stays there as a raft.
local feedback = require("./feedback")

const RAFT = 74
local crates = {}

-- It `flies`, so that the water's edge does not stop it.
things.define("crate", "characterBody", {
    image = "art/sprites.png",
    clip = "crate",
    tags = "crate, pushable",
    hit = { w = 14, h = 14 },
    flies = true,
})
things.define("plate", "prop", { clip = "plate", tags = "plate", depth = -0.6, addColor = "#302010" })

function crates.watch(crate: Thing, map: Thing)
    local water = map:tiles("Water")
    local lastScrape = { x = crate.x, y = crate.y }
    while not water:get(map:cellAt(crate)) do
        if crate:distanceTo(lastScrape) > 8 then
            lastScrape = { x = crate.x, y = crate.y }
            sound.play("scrape", { at = crate })
        end
        wait()
    end
    local column, row = map:cellAt(crate)
    local x, y = map:cellCenter(column, row)
    crate.tags = {}
    crate:tween({ x = x, y = y + 2, color = "#6080b0" }, 0.15):wait()
    water:set(column, row, nil)
    map:tiles("Litter"):set(column, row, RAFT)
    feedback.chips(crate, "#9fe0ff", 24)
    sound.play("@splash")
    crate:destroy()
end

return crates
