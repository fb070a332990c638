-- Builds a room from its level in cave.ldtk, with all in it that only stands there.
local feedback = require("./feedback")
local fire = require("./fire")
local treasure = require("./treasure")

local scenery = {}

local function smash(pot: Thing)
    feedback.chips(pot, "#c87850", 16)
    sound.play("crumble", { pitch = 1.6 })
    treasure.maybeDrop(pot, 0.35)
    pot:destroy()
end

things.define("pot", "prop", { clip = "pot", tags = "solid, strikable", hit = 5, data = { struck = smash } })
things.define("pillar", "prop", { clip = "pillar", tags = "solid", hit = 6 })
things.define("crystal", "prop", { clip = "crystal", tags = "crystal, solid", hit = 5 })

function scenery.build(file: string): Thing
    local map = things.new("map", { name = "room", file = file })
    local bounds, water = map.bounds, map:tiles("Water")
    map:tiles("Walls").solid = true
    water.solid, water.low = true, true
    screen.ambient = map.properties.ambient
    camera.teleport(bounds.w / 2, bounds.h / 2 - 2)

    for _, crystal in things.all("crystal") do
        things.new("glimmer", { parent = crystal, color = "#50b8ff", radius = 64, intensity = 1.2 })
    end
    for _, beacon in things.all("beacon") do
        fire.kindle(beacon)
    end
    local motes = things.new("emitter", { x = bounds.w / 2, y = bounds.h / 2, w = bounds.w, h = bounds.h, depth = 3 })
    motes.rate, motes.lifetime, motes.speed, motes.shape, motes.size = 8, 4, 5, "square", 1.5
    return map
end

return scenery
