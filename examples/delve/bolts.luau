-- Missiles. A sword sends one back, and then it strikes enemies.
local feedback = require("./feedback")

local bolts = {}

local function burst(bolt: Thing)
    feedback.sparks(bolt, bolt.data.color, 4)
    bolt:destroy()
end

local function parry(bolt: Thing, hero: Thing)
    local enemy = things.nearest(bolt, "enemy")
    bolt.tags, bolt.touches, bolt.life = "bolt", "enemy", 3
    bolt:launch(if enemy then bolt:angleTo(enemy) else hero:angleTo(bolt), 220)
    feedback.sparks(bolt, "white", 6)
    sound.play("clink", { pitch = 1.3 })
    bolt.touched:once(function(other: Thing)
        other.data.struck(other, bolt)
        burst(bolt)
    end)
end

things.define("bolt", "characterBody", {
    hit = 2.5,
    flies = true,
    pushes = {},
    blockedBy = "solid, pushable",
    tags = "bolt, danger, strikable",
    blend = "add",
    depth = 1,
    life = 6,
    data = { struck = parry },
})

function bolts.fire(from: Point, angle: number, speed: number, color: string): Thing
    local bolt = things.new("bolt", { x = from.x, y = from.y, data = { color = color } })
    bolt:launch(angle, speed)
    things.new("trail", { parent = bolt, width = 6, lifetime = 0.2, color = color, blend = "add" })
    things.new("glimmer", { parent = bolt, color = color, radius = 28 })
    bolt.bumped:once(function()
        burst(bolt)
    end)
    return bolt
end

return bolts
