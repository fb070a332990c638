-- The player: steering, firing, picking things up and getting hurt.
local effects = require("./effects")
local enemies = require("./enemies")

const SPEED, RELOAD, LIVES = 400, 0.11, 3

local function strike(enemy: Thing, bolt: Thing)
    effects.sparks(bolt, "#46ebff", 4, 350)
    enemy.x, enemy.y = enemy.x + bolt.vx * 0.006, enemy.y + bolt.vy * 0.006
    bolt:destroy()
    enemies.hurt(enemy, 1)
end

things.define("bolt", "creature", { clip = "bolt", w = 52, h = 52, hit = 9, touches = "enemy", touched = strike })
things.define("pickup", "creature", { w = 60, h = 60, hit = 22, tags = "pickup", life = 9, drag = 3, depth = -1 })
things.define("pearl", "pickup", { clip = "pearl", w = 36, h = 36 })
things.define("heart", "pickup", { clip = "heart" })
things.define("star", "pickup", { clip = "star" })
things.define("ship", "creature", { clip = "ship", w = 84, h = 84, hit = 13, touches = "pickup", depth = 5 })
things.define("wake", "emitter", { x = -22, angle = 180, spread = 35, speed = 130, rate = 70, lifetime = 0.6 })

local function collect(pickup: Thing, ship: Thing)
    local vars = state.vars
    if pickup.kind == "pearl" then
        vars.pearls += 1
        vars.bonus = 1 + vars.pearls // 5
        sound.play("pearl", { pitch = ({ 1, 1.189, 1.335, 1.498, 2 })[(vars.pearls - 1) % 5 + 1] })
    elseif pickup.kind == "star" then
        ship.data.spreadUntil = time.now + 10
        effects.say(ship, "TRIPLE SHOT", "#46ebff")
        sound.play("gift")
    else
        vars.lives = math.min(vars.lives + 1, 5)
        effects.say(ship, "REPAIRED", "#ff8c9b")
        sound.play("gift")
    end
    effects.sparks(pickup, "#ffe178", 6, 220)
    pickup:destroy()
end

local function steer(ship: Thing)
    local x, y = input.stick()
    ship.vx += (x * SPEED - ship.vx) * 0.16
    ship.vy += (y * SPEED - ship.vy) * 0.16
    for _, pickup in things.inCircle(ship, 130, "pickup") do
        pickup:launch(pickup:angleTo(ship), 520)
    end

    local aimX, aimY = input.stick("aimLeft", "aimRight", "aimUp", "aimDown")
    local aiming = aimX ~= 0 or aimY ~= 0
    if aiming then
        ship.rotation = math.deg(math.atan2(aimY, aimX))
    elseif input.down("click") then
        ship.rotation = ship:angleTo(input.pointer())
    elseif x ~= 0 or y ~= 0 then
        ship.rotation += ((math.deg(math.atan2(y, x)) - ship.rotation + 180) % 360 - 180) * 0.25
    end
    if (aiming or input.down("click")) and time.now >= ship.data.loadedAt then
        ship.data.loadedAt = time.now + RELOAD
        local noseX, noseY = ship:toWorld(30, 0)
        local turns: { number } = if time.now < ship.data.spreadUntil then { -9, 0, 9 } else { random.number(-2, 2) }
        for _, turn in turns do
            local bolt = things.new("bolt", { x = noseX, y = noseY, rotation = ship.rotation + turn, life = 0.8 })
            bolt:launch(bolt.rotation, 1000)
        end
        things.new("glow", { parent = ship, x = 34, w = 70, h = 70, color = "#9ff4ff", life = 0.05 })
        sound.play("shot", { pitch = random.number(0.93, 1.07) })
    end
end

-- A hit clears some room, and the ship is safe while it blinks.
local function suffer(ship: Thing)
    local vars = state.vars
    vars.lives, vars.pearls, vars.bonus = vars.lives - 1, 0, 1
    for _, enemy in things.inCircle(ship, 170, "enemy") do
        enemies.hurt(enemy, enemy.data.health)
    end
    effects.blast(ship, "#46ebff", 200)
    effects.jolt(0.8)
    sound.play("crash")
    for shock = 19, 0, -1 do
        screen.uniforms = { shock = (shock / 19) ^ 3 }
        ship.visible, ship.alpha = vars.lives > 0, if shock % 2 == 0 then 1 else 0.35
        wait(0.08)
    end
end

-- Launches the ship, and returns when it is lost.
return function()
    state.vars.lives = LIVES
    local ship = things.new("ship", { name = "ship", tags = "ship", touched = collect })
    ship.data.loadedAt, ship.data.spreadUntil = 0, 0
    things.new("glow", { parent = ship, w = 420, h = 420, color = "#1f7fd0", alpha = 0.3, depth = -9 })
    things.new("wake", { parent = ship, shape = "glow", blend = "add", size = 26, color = "#38b8ff", depth = -1 })
    camera.follow(ship, 0.25)
    ship:spawn(function()
        while state.vars.lives > 0 do
            steer(ship)
            wait()
        end
        ship.collides, ship.drag = false, 10
    end)
    while state.vars.lives > 0 do
        if #ship:overlapping("enemy, spine") > 0 then
            suffer(ship)
        end
        wait()
    end
end
