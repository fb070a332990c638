-- The hen's shots. Each of her slots holds one egg, and recharges by itself.
local effects = require("./effects")
local enemies = require("./enemies")

local eggs = {}

const SPEED = 600
const LIFETIME = 1
const RECHARGE_SECONDS = 2
const BLAST_RADIUS = 72

things.define(
    "egg",
    "body",
    { image = "art/props.png", clip = "egg", hit = 5, gravity = 0, strikes = "enemy", depth = 3 }
)

local function smash(egg: Thing)
    effects.yolk(egg)
    if state.vars.run.stats.enable_explosive > 0 then
        effects.explosion(egg, "#f08c2e")
        sound.play("blast")
        for _, enemy in things.inCircle(egg, BLAST_RADIUS, "enemy") do
            enemies.stun(enemy)
        end
    end
    effects.soundAt(egg, "splat")
    egg:destroy()
end

local function throw(hen: Thing)
    local stats = state.vars.run.stats
    local way = if hen.flipX then -1 else 1
    local egg = things.new("egg", { x = hen.x, y = hen.y + 6, spin = way * 900 })
    egg.life = LIFETIME * stats.projectile_range_multiplier
    egg:launch(if input.down("up") then -90 + way * 45 else 90 - way * 90, SPEED)
    egg.struck:connect(function(enemy: Thing)
        if enemy.data.state ~= "stunned" then
            enemies.stun(enemy)
            smash(egg)
        end
    end)
    if stats.enable_ricochet > 0 then
        egg.bounce = 1
    else
        egg.bumped:connect(function()
            smash(egg)
        end)
    end
    hen:squash(1.15, 0.9)
    sound.play("shoot")
end

function eggs.tick(hen: Thing, delta: number)
    local now = state.vars.run
    local seconds = RECHARGE_SECONDS * now.stats.projectile_cooldown_multiplier
    for slot, left in now.cooldowns do
        now.cooldowns[slot] = if now.power == "infinity" then 0 else math.max(0, left - delta / seconds)
    end
    local slot = input.pressed("throw") and table.find(now.cooldowns, 0)
    if slot then
        now.cooldowns[slot] = 1
        throw(hen)
    end
end

return eggs
