-- A yard to grow a physics game from: drag anything with the mouse or a finger, and knock the stack down.
local physics = require("@clew/physics")

const GROUND = 330
const CRATE, LINK = 26, 18

physics.gravityY = 700

local function knock(_other: Thing?, impact: Impact)
    if impact.speed > 150 then
        sound.play("@hit", math.min(impact.speed / 1500, 0.5))
        things.burst(4, { x = impact.x, y = impact.y, color = "#adb5bd", speed = 70, size = 4, lifetime = 0.3 })
    end
end

things.define("wall", "rigidBody", { type = "static", color = "#39435f" })
things.define("loose", "rigidBody", { tags = "loose", collided = knock })

things.new("text", { layer = "hud", x = 440, y = 40, size = 16, text = "Drag the ball back, and let go" })
things.new("wall", { x = 320, y = GROUND + 20, w = 640, h = 40 })
things.new("wall", { x = -20, y = 0, w = 40, h = 800 })
things.new("wall", { x = 660, y = 0, w = 40, h = 800 })

for row = 1, 5 do
    for column = 1, 2 do
        local x, y = 300 + column * (CRATE + 1), GROUND - (row - 0.5) * CRATE
        local color = if (row + column) % 2 == 0 then "#ffa94d" else "#ffd43b"
        things.new("loose", { x = x, y = y, w = CRATE, h = CRATE, density = 0.5, color = color }):tag("crate")
    end
end

-- Each link is hinged to the one above it, and the first to the world.
local above = nil
for i = 1, 12 do
    local top = 30 + (i - 1) * LINK
    local link = things.new("loose", { x = 250, y = top + LINK / 2, w = 7, h = LINK + 4, shape = "capsule" })
    link.density, link.color = 4, "#adb5bd"
    things.new("joint", { body = link, other = above, anchor = { 250, top } })
    above = link
end
local ball = things.new("loose", { name = "ball", x = 250, y = 46 + 12 * LINK, radius = 18, density = 4 })
ball.color = "#38d9a9"
things.new("joint", { body = ball, other = above, anchor = { 250, ball.y - 16 } })

-- A rope from end to end keeps a hard pull from stretching the chain.
things.new("joint", { type = "distance", body = ball, otherAnchor = { 250, 30 }, min = 0 })

local function drag(body: Thing)
    local grip = things.new("joint", { type = "mouse", body = body, anchor = { input.pointer() }, thickness = 1 })
    while input.down("click") do
        grip.target = { input.pointer() }
        wait()
    end
    grip:destroy()
end

while true do
    local body = input.pressed("click") and things.pointed("loose")
    if body then
        drag(body)
    end
    wait()
end
