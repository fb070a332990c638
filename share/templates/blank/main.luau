-- A tiny game to grow your own from: steer with the arrows, WASD or a gamepad, and catch the orb.
const SPEED = 420 -- Pixels a second.

-- What is in state.vars goes into saves, and tests can read it.
state.vars.score = 0

local label = things.new("text", { layer = "hud", x = screen.width / 2, y = 50, size = 32, text = "Catch the orb" })
local hero = things.new("rect", { name = "hero", x = 440, y = 360, w = 48, h = 48, radius = 12, color = "#38d9a9" })
local orb = things.new("circle", { name = "orb", x = 840, y = 360, radius = 14, color = "#ffd43b" })
things.new("glow", { parent = orb, w = 120, h = 120, color = "#ffd43b", alpha = 0.5 })

orb.touched:connect(function()
    state.vars.score += 1
    label.text = `Score: {state.vars.score}`
    sound.play("@coin")
    things.burst(24, { x = orb.x, y = orb.y, color = orb.color, speed = 300, size = 10, lifetime = 0.5 })
    orb:teleport(random.number(80, screen.width - 80), random.number(120, screen.height - 80))
end)

-- This runs sixty times a second.
time.ticked:connect(function(delta: number)
    local x, y = input.stick()
    hero.x = math.clamp(hero.x + x * SPEED * delta, 24, screen.width - 24)
    hero.y = math.clamp(hero.y + y * SPEED * delta, 24, screen.height - 24)
end)
