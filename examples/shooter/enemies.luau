-- What lives down here. An enemy is a template, and a habit that it repeats for as long as it lives.
local effects = require("./effects")
local sea = require("./sea")

local enemies, habits = {}, {}

local function define(kind: string, size: number, health: number, color: string)
    local data = { health = health, worth = health * 10, color = color }
    things.define(kind, "creature", { clip = kind, w = size, h = size, hit = size * 0.27, tags = "enemy", data = data })
end
define("jelly", 96, 2, "#ff5ac8")
define("pike", 100, 3, "#ffa532")
define("urchin", 110, 7, "#96ff5a")
define("brood", 150, 10, "#aa78ff")
define("fry", 50, 1, "#aa78ff")
things.define("spine", "creature", { clip = "spine", w = 36, h = 36, hit = 6, tags = "spine", life = 5, depth = 3 })

local function push(enemy: Thing, angle: number, speed: number, drag: number)
    -- The short way round, so that a turn from 170 to -170 is not a pirouette.
    enemy:tween({ rotation = enemy.rotation + (angle - enemy.rotation + 180) % 360 - 180 }, 0.2, "quad")
    enemy:launch(angle, speed)
    enemy.drag = drag
end

local function chase(speed: number, drag: number, stray: number, seconds: number): (Thing, Thing) -> ()
    return function(enemy: Thing, ship: Thing)
        push(enemy, enemy:angleTo(ship) + random.number(-stray, stray), speed, drag)
        wait(seconds * random.number(0.8, 1.2))
    end
end
habits.jelly = chase(260, 1.6, 30, 0.85)
habits.brood = chase(75, 0, 0, 0.5)
habits.fry = chase(230, 0, 60, 0.3)

-- It shows its line, and then lunges along it.
function habits.pike(enemy: Thing, ship: Thing)
    local angle = enemy:angleTo(ship)
    push(enemy, angle, -50, 1)
    local line = things.new("rect", { parent = enemy, originX = 0, w = 0, h = 3, color = "#ffa53260", life = 0.8 })
    line:tween({ w = 560 }, 0.7, "cubic"):wait()
    sound.play("lunge")
    push(enemy, angle, 950, 1.6)
    wait(random.number(1.1, 1.5))
end

function habits.urchin(enemy: Thing, ship: Thing)
    enemy:launch(enemy:angleTo(ship), 35)
    enemy.spin = 40
    wait(1.4)
    enemy:tween({ scale = 1.35 }, 0.6, "quad", "in"):wait()
    enemy:tween({ scale = 1 }, 0.6, "elastic")
    sound.play("lunge", { pitch = 2 })
    for angle = 45, 360, 45 do
        things.new("spine", { x = enemy.x, y = enemy.y }):launch(enemy.rotation + angle, 190)
    end
end

function enemies.hatch(kind: string, x: number, y: number): Thing
    local enemy, ship = things.new(kind, { x = x, y = y, scale = 0.2 }), things.find("ship")
    enemy:tween({ scale = 1 }, 0.35, "back")
    enemy:spawn(function()
        while true do
            habits[kind](enemy, ship)
        end
    end)
    return enemy
end

-- A closing ring marks the place first, and it is never beside the ship.
function enemies.announce(kind: string)
    local x: number, y: number
    repeat
        x, y = random.number(80 - sea.X, sea.X - 80), random.number(80 - sea.Y, sea.Y - 80) :: number
        local distance = (things.find("ship") :: Thing):distanceTo(x, y)
    until distance > 300 and distance < 650
    local ghost = things.new(kind, { x = x, y = y, collides = false, alpha = 0, scale = 0.6, life = 1 })
    ghost:tween({ alpha = 0.6 }, 1)
    things.new("ring", { parent = ghost, radius = 150, color = ghost.data.color }):tween({ radius = 40 }, 1)
    sound.play("omen")
    ghost.destroyed:wait()
    enemies.hatch(kind, x, y)
end

function enemies.hurt(enemy: Thing, damage: number)
    local data, vars = enemy.data, state.vars
    data.health -= damage
    if data.health > 0 then
        effects.flash(enemy)
        sound.play("tap")
        return
    end
    vars.score += data.worth * vars.bonus
    effects.say(enemy, `{data.worth * vars.bonus}`, data.color)
    effects.blast(enemy, data.color, enemy.w * 0.7)
    effects.jolt(0.1 + data.worth / 350)
    things.new(random.weighted({ pearl = 30, star = 2, heart = 1 }), { x = enemy.x, y = enemy.y })
    for angle = 72, if enemy.kind == "brood" then 360 else 0, 72 do
        enemies.hatch("fry", enemy.x, enemy.y):launch(angle, 320)
    end
    enemy:destroy()
end

return enemies
