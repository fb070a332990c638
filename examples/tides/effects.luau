-- Sparkle and bounce. Nothing here changes how a level goes.
local effects = {}

things.define("label", "text", { bold = true, size = 0.6, color = "white", shadow = "#0b163090", depth = 20 })
things.define("ring", "circle", { radius = 0.3, outline = 0.1, collides = false, life = 0.7 })

function effects.pop(thing: Thing, scale: number)
    thing.scale = scale
    thing:tween({ scale = 1 }, 0.35, "back")
end

function effects.ring(at: Point, color: string, radius: number, depth: number?)
    local ring = things.new("ring", { x = at.x, y = at.y, color = color, depth = depth or 6 })
    ring:tween({ radius = radius, alpha = 0 }, 0.7, "cubic")
end

function effects.sparkle(at: Point, color: string, count: number)
    local look = { shape = "spark", size = 0.35, speed = 7, slowing = 4, lifetime = 0.6, vary = 0.5, depth = 8 }
    look.x, look.y, look.color = at.x, at.y, color
    things.burst(count, look)
    effects.ring(at, color, 1.2)
end

function effects.confetti(at: Point)
    for _, color in { "#ff6b81", "#ffd43b", "#63e6be", "#b197fc" } do
        local look = { shape = "square", size = 0.35, speed = 14, slowing = 2.5, gravity = 7, twirl = 400, vary = 0.7 }
        look.x, look.y, look.color, look.lifetime, look.depth = at.x, at.y, color, 1.4, 8
        things.burst(16, look)
    end
end

function effects.firework(x: number, y: number, color: string)
    local look = { shape = "spark", blend = "add", size = 0.4, speed = 8, slowing = 2.4, gravity = 1.5, vary = 0.4 }
    look.x, look.y, look.color, look.lifetime, look.depth = x, y, color, 1.7, 9
    things.burst(60, look)
    things.new("glow", { x = x, y = y, w = 9, h = 9, color = color, alpha = 0.6, life = 1 }):tween({ alpha = 0 }, 1)
end

return effects
