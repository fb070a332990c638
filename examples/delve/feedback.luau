-- What makes a blow felt: flashes, chips, jolts and glows.
local feedback = {}

things.define("prop", "sprite", { image = "art/sprites.png" })
things.define("glimmer", "pointLight", { radius = 44, shadows = false, height = 14 })
things.define("shadow", "circle", { y = 5, w = 11, h = 4, color = "#0c091460", depth = -0.5, collides = false })

function feedback.flash(thing: Thing)
    thing.addColor = "white"
    thing:tween({ addColor = "black" }, 0.2, "quad", "in")
end

function feedback.chips(at: Point, color: string, count: number)
    local look = { shape = "square", size = 3, speed = 110, slowing = 5, lifetime = 0.55, vary = 0.7, depth = 1 }
    look.x, look.y, look.color = at.x, at.y, color
    things.burst(count, look)
end

function feedback.sparks(at: Point, color: string, count: number)
    local look = { shape = "spark", blend = "add", size = 4, speed = 190, slowing = 6, lifetime = 0.35, vary = 0.6 }
    look.x, look.y, look.color, look.depth = at.x, at.y, color, 2
    things.burst(count, look)
    things
        .new("glimmer", { x = at.x, y = at.y, color = color, intensity = 0.6, life = 0.25 })
        :tween({ intensity = 0 }, 0.25)
end

-- From 0 to 1. It also stops the room for a moment, which gives a blow its weight.
function feedback.jolt(strength: number)
    camera.shake(strength * 0.6, 0.12 + strength * 0.3)
    input.rumble(strength, 0.08 + strength * 0.2)
    time.freeze(0.02 + strength * 0.12)
end

function feedback.announce(text: string)
    local label = ui.label({ text, anchor = "top", y = 40, shadow = true, color = "#ffd866" })
    task.delay(2.5, label.close, label)
end

-- Makes a light waver as a flame does.
function feedback.flicker(light: Thing)
    local steady, seed = light.intensity, random.number(100)
    light:spawn(function()
        while true do
            light:tween({ intensity = steady * (1 + 0.22 * math.noise(time.now * 5, seed)) }, 0.1):wait()
        end
    end)
end

return feedback
