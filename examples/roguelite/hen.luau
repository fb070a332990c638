-- The player. The kit's hero does the running and jumping; this is how she looks, and what hurts her.
local effects = require("./effects")
local eggs = require("./eggs")
local pickups = require("./pickups")
local upgrades = require("./upgrades")

const SPEED = 300
const JUMP_SPEED = 500
const MERCY_SECONDS = 1.6
const LOOK = 48

things.define("hen", "hero", { tags = "player", hit = { w = 18, h = 24, y = 4 }, touches = "coin, powerup", depth = 4 })

local function equip(hen: Thing, stats: upgrades.Stats)
    hen.image = stats.plumage
    hen.speed, hen.jumpSpeed = SPEED * stats.speed_multiplier, JUMP_SPEED * stats.jump_multiplier
    hen.airJumps, hen.canDash = stats.enable_double_jump, stats.enable_dash > 0
    hen.hurtScale = 0.8 * stats.hitbox_multiplier
end

local function hurt(hen: Thing, damage: number)
    local now = state.vars.run
    if now.hp == 0 or now.power == "ghost" or time.now < hen.data.safeUntil then
        return
    end
    hen.data.safeUntil, hen.vy = time.now + MERCY_SECONDS, -320
    now.comboTime = 0
    if now.power == "shield" then
        now.power = nil
    elseif now.hp <= damage and now.stats.second_chance > 0 and not now.usedSecondChance then
        now.usedSecondChance = true
        hen.data.safeUntil += MERCY_SECONDS
        effects.say(hen, "Second chance!", "#7ccf52")
        sound.play("powerup")
    else
        now.hp = math.max(0, now.hp - damage)
    end
    effects.explosion(hen, "#fff6e4")
    effects.deathShake()
    sound.play(if now.hp == 0 then "death" else "hurt")
    time.freeze(0.12)
end

-- Sets her loose in a level.
local function wake(hen: Thing)
    local now = state.vars.run
    equip(hen, now.stats)
    hen.data.safeUntil = 0
    things.new("glow", { parent = hen, w = 260, h = 260, color = "#ffd9a0", alpha = 0.13, depth = -6 })
    local bubble = things.new("circle", { parent = hen, radius = 21, outline = 2, color = "#7ed4f5", collides = false })
    if now.stats.trail then
        things.new("emitter", {
            parent = hen,
            w = 14,
            h = 14,
            color = now.stats.trail,
            rate = 30,
            speed = 12,
            size = 4,
            shape = "square",
            depth = -1,
        })
    end

    hen.touched:connect(pickups.take)
    hen.hurt:connect(function(danger: Thing?)
        hurt(hen, danger and danger.data.damage or 1)
    end)
    hen.jumped:connect(function(inAir: boolean)
        effects.dust(hen)
        sound.play("jump", { pitch = if inAir then 1.3 else 1 })
    end)
    hen.dashed:connect(function()
        effects.dust(hen)
        sound.play("dash")
    end)
    hen.landed:connect(function(speed: number)
        if speed > 150 then
            effects.dust(hen)
            sound.play("land")
        end
    end)
    time.ticked:connect(function(delta: number)
        if not hen.controlled then
            return
        end
        hen:play(hen.pose)
        hen.speed = SPEED * now.stats.speed_multiplier * (if now.power == "coffee" then 1.35 else 1)
        local blinks = time.now < hen.data.safeUntil and time.now % 0.16 < 0.08
        hen.alpha = if blinks or now.power == "ghost" then 0.45 else 1
        bubble.visible = now.power == "shield"
        eggs.tick(hen, delta)
        pickups.attract(hen)
    end)
end

-- The camera looks a little above her, which shows the whole of a room from its floor. Holding down looks below.
local function watch(hen: Thing, map: Thing)
    local aim = things.new("group", { parent = hen, y = -LOOK })
    screen.fade = 0
    camera.bounds = map.bounds
    camera.teleport(aim)
    camera.follow(aim, 0.15)
    time.ticked:connect(function()
        aim.y = math.lerp(aim.y, if input.down("down") then LOOK else -LOOK, 0.1)
    end)
end

-- She tumbles out of the level.
local function fall(hen: Thing)
    hen.controlled, hen.collides, hen.passesTiles = false, false, true
    hen.alpha, hen.vy, hen.spin = 1, -420, 400
    hen:play("hurt")
    camera.follow(nil)
end

return { equip = equip, wake = wake, watch = watch, fall = fall }
