-- Light and noise. Nothing here changes how a dive goes.
local effects = {}

things.define("ring", "circle", { radius = 10, outline = 3, blend = "add", collides = false })
things.define("label", "text", { bold = true, size = 22, color = "#d6f6ff", shadow = "#00000090", depth = 9 })

function effects.flash(thing: Thing)
    thing.addColor = "white"
    thing:tween({ addColor = "black" }, 0.15)
end

function effects.sparks(at: Thing, color: string, count: number, speed: number)
    local look = { shape = "spark", blend = "add", size = 16, lifetime = 0.8, slowing = 3.5, vary = 0.7 }
    look.x, look.y, look.color, look.speed = at.x, at.y, color, speed
    things.burst(count, look)
end

function effects.blast(at: Thing, color: string, radius: number)
    effects.sparks(at, color, radius // 2, radius * 9)
    local glow = things.new("glow", { x = at.x, y = at.y, w = radius * 5, h = radius * 5, color = color, life = 0.5 })
    glow:tween({ alpha = 0 }, 0.5, "quad")
    local ring = things.new("ring", { x = at.x, y = at.y, color = color, life = 0.5 })
    ring:tween({ radius = radius * 1.3, alpha = 0 }, 0.5, "cubic")
    sound.play("pop", { pitch = 80 / radius, pan = math.clamp((at.x - camera.x) / 900, -1, 1) })
end

function effects.say(at: Thing, text: string, color: string)
    local label = things.new("label", { x = at.x, y = at.y - 20, text = text, color = color, life = 0.8 })
    label:tween({ y = at.y - 60, alpha = 0 }, 0.8, "quad", "in")
end

-- From 0 to 1. A hard jolt also stops the play for a moment, which gives it weight.
function effects.jolt(strength: number)
    camera.shake(strength, 0.2 + strength * 0.3)
    input.rumble(strength, 0.1 + strength * 0.3)
    if strength > 0.25 then
        time.freeze(strength * 0.18)
    end
end

return effects
