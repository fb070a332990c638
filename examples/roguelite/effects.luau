-- Particles, shakes and floating words. Nothing here changes how a run goes.
local effects = {}

const PROPS = "art/props.png"

things.define("prop", "sprite", { image = PROPS, collides = false })
things.define("words", "text", { font = "art/pluck.ttf", size = 10, color = "#fff6e4", shadow = "#1b1424", depth = 20 })

local function burst(count: number, x: number, y: number, look: { [string]: any })
    look.x, look.y, look.depth, look.shape, look.vary = x, y, 8, "square", 0.5
    things.burst(count, look)
end

function effects.dust(at: Thing)
    burst(5, at.x, at.y + 14, { color = "#d9c7b8", size = 6, speed = 70, angle = -90, spread = 170, lifetime = 0.35 })
end

function effects.stars(at: Thing)
    burst(8, at.x, at.y, { color = "#ffd24a", size = 7, speed = 170, slowing = 4, twirl = 400, lifetime = 0.5 })
end

function effects.sparkle(at: Thing, color: string?)
    burst(3, at.x, at.y, { color = color or "#fff6e4", size = 6, speed = 70, gravity = -120, lifetime = 0.45 })
end

function effects.yolk(at: Thing)
    burst(6, at.x, at.y, { color = "#ffd24a", size = 5, speed = 130, gravity = 600, lifetime = 0.4 })
end

function effects.explosion(at: Thing, color: string)
    burst(20, at.x, at.y, { color = color, size = 9, speed = 280, slowing = 3, gravity = 200, lifetime = 0.9 })
    local ring = things.new("circle", { x = at.x, y = at.y, radius = 8, outline = 4, color = color, collides = false })
    ring.life = 0.3
    ring:tween({ radius = 72, alpha = 0 }, 0.3, "cubic")
end

function effects.say(at: Thing, text: string, color: string?)
    local words = things.new("words", { x = at.x, y = at.y - 18, text = text, color = color, life = 0.9 })
    words:tween({ y = at.y - 44 }, 0.9, "cubic")
    words:tween({ alpha = 0 }, 0.9, "quart", "in")
end

local function shake(strength: number, seconds: number)
    if settings.get("screenShake") ~= false then
        camera.shake(strength, seconds)
    end
    input.rumble(strength, seconds)
end

function effects.microShake()
    shake(0.15, 0.05)
end

function effects.deathShake()
    shake(0.6, 0.2)
end

-- A sound from somewhere in the level, which fades with its distance from the view.
function effects.soundAt(at: Thing, name: string)
    local nearness = 1 - at:distanceTo(camera.x, camera.y) / 400
    if nearness > 0 then
        sound.play(name, { volume = nearness, pan = math.clamp((at.x - camera.x) / 400, -1, 1) })
    end
end

return effects
