-- Beacons burn from the start, and braziers once they are struck. Both light the room and cast shadows.
local feedback = require("./feedback")

const BRAZIER_SECONDS = 11
local fire = {}

function fire.quench(bowl: Thing)
    if bowl.data.flame then
        bowl.data.flame:destroy()
    end
    bowl:untag("burning")
end

function fire.kindle(bowl: Thing): Thing
    fire.quench(bowl)
    local flame = things.new("prop", { parent = bowl, clip = "flame", y = -3, originY = 0.85, blend = "add" })
    flame.depth, flame.collides = 0.5, false
    local light =
        things.new("pointLight", { parent = flame, color = "#ff9848", radius = 120, height = 22, intensity = 0.9 })
    light.softness = 4
    feedback.flicker(light)
    local embers = things.new("emitter", { parent = flame, y = -6, rate = 4, angle = -90, spread = 50, speed = 24 })
    embers.shape, embers.size, embers.lifetime, embers.color, embers.blend = "square", 1.5, 1.2, "#ffb050", "add"
    bowl.data.flame = flame
    bowl:tag("burning")
    return flame
end

local function struck(brazier: Thing)
    if brazier.data.isEternal then
        return
    end
    local flame = fire.kindle(brazier)
    feedback.sparks(brazier, "#ffb050", 12)
    sound.play("ignite")
    flame:spawn(function()
        flame:tween({ scale = 0.35 }, BRAZIER_SECONDS, "quad", "in"):wait()
        fire.quench(brazier)
    end)
end

things.define("beacon", "prop", { clip = "brazier", tags = "beacon, solid", hit = 5 })
things.define("brazier", "beacon", { tags = "brazier, solid, strikable", data = { struck = struck } })

return fire
