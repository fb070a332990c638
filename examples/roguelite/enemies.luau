-- An enemy is active, stunned or recovering. Only an active one is tagged "danger".
local effects = require("./effects")
local run = require("./run")

local enemies = {}

type Species = {
    from: number, -- The first level that has it.
    flies: boolean?,
    speed: number,
    hit: HitShapeOptions,
    stunnedFrame: number,
    think: (enemy: Thing, speed: number, hen: Thing) -> (),
}

const STUN_SECONDS = 3
const RECOVERY_SECONDS = 0.7
const SIGHT = 220

local function walk(enemy: Thing, speed: number)
    enemy.patrol = speed
end

local function hop(enemy: Thing, speed: number)
    enemy.patrol = if enemy.grounded then 0 else speed
    if not enemy.grounded then
        return
    end
    enemy.vx = 0
    enemy:play("jumper")
    enemy.data.clock += time.delta * speed / 80
    if enemy.data.clock >= 1.2 then
        enemy.data.clock, enemy.vy = 0, -400
        enemy:play("leap")
        enemy:squash(0.8, 1.2)
    end
end

local function flit(enemy: Thing, speed: number)
    local own = enemy.data
    own.clock += time.delta * speed / 30
    if math.abs(enemy.x - own.homeX) > 96 then
        enemy.flipX = enemy.x > own.homeX
    end
    enemy.patrol = speed
    enemy.vy = math.clamp((own.homeY + math.sin(own.clock) * 16 - enemy.y) * 8, -speed, speed)
end

local function haunt(enemy: Thing, speed: number, hen: Thing)
    local own = enemy.data
    local x, y = own.homeX, own.homeY
    if enemy:distanceTo(hen) < SIGHT and state.vars.run.power ~= "ghost" then
        x, y = hen.x, hen.y
    end
    enemy:launch(enemy:angleTo(x, y), math.min(speed, enemy:distanceTo(x, y) * 4))
    enemy.flipX = enemy.vx < 0
end

const SPECIES: { [string]: Species } = {
    patroller = { from = 1, speed = 100, hit = { w = 22, h = 16, y = 8 }, stunnedFrame = 12, think = walk },
    jumper = { from = 2, speed = 80, hit = { w = 20, h = 18, y = 7 }, stunnedFrame = 13, think = hop },
    flyer = { from = 3, flies = true, speed = 120, hit = { w = 18, h = 14, y = -4 }, stunnedFrame = 14, think = flit },
    chaser = { from = 5, flies = true, speed = 60, hit = { w = 18, h = 20 }, stunnedFrame = 15, think = haunt },
    sprinter = { from = 4, speed = 200, hit = { w = 20, h = 12, y = 10 }, stunnedFrame = 16, think = walk },
}

things.define("enemy", "body", { image = "art/creatures.png", tags = "enemy", sleeps = true, depth = 2 })

local function activate(enemy: Thing)
    local own = enemy.data
    own.state, enemy.alpha = "active", 1
    enemy.gravity = if SPECIES[own.species].flies then 0 else 1200
    enemy:tag("danger")
    enemy:play(own.species)
end

local function lieStunned(enemy: Thing)
    local own = enemy.data
    own.state, enemy.frame = "stunned", SPECIES[own.species].stunnedFrame
    enemy.patrol, enemy.vx, enemy.vy = 0, 0, 0
    enemy:untag("danger")
    local seconds = STUN_SECONDS * state.vars.run.stats.stun_duration_multiplier
    local halo = things.new("group", { parent = enemy, y = -10, scaleY = 0.6, life = seconds })
    local wheel = things.new("group", { parent = halo, spin = 300 })
    for _, x in { -10, 10 } do
        things.new("prop", { parent = wheel, clip = "star", x = x, scale = 0.75 })
    end
    wait(seconds)

    own.state = "recovering"
    enemy:play(own.species)
    for i = 1, 8 do
        enemy.alpha = if i % 2 == 0 then 1 else 0.35
        wait(RECOVERY_SECONDS / 8)
    end
    activate(enemy)
end

function enemies.stun(enemy: Thing)
    local own = enemy.data
    if own.state == "stunned" then
        return
    end
    task.cancel(own.stun)
    enemy.alpha = 1
    own.stun = enemy:spawn(lieStunned, enemy)
    state.vars.run.stunned += 1
    -- Each pays once, or two would make a combo with no end.
    if not own.hasPaid then
        own.hasPaid = true
        run.chain(enemy, 25)
    end
    enemy:squash(1.4, 0.6, 0.3)
    effects.stars(enemy)
    effects.microShake()
    sound.play("stun")
    time.freeze(0.05)
end

function enemies.hatch(species: string, x: number, y: number): Thing
    local enemy = things.new("enemy", { x = x, y = y, hit = SPECIES[species].hit, passesTiles = species == "chaser" })
    enemy.data = { species = species, homeX = x, homeY = y, clock = 0 }
    activate(enemy)
    return enemy
end

-- One that suits the spawn point and the level, if there is any.
function enemies.pick(dice: Random, flies: boolean, level: number): string?
    local weights = {}
    for name, species in SPECIES do
        if (species.flies == true) == flies and species.from <= level then
            weights[name] = 1
        end
    end
    return dice:weighted(weights)
end

function enemies.think(hen: Thing)
    local pace = if state.vars.run.power == "clock" then 0.35 else 1
    for _, enemy in things.all("enemy") do
        if not enemy.asleep and enemy.data.state == "active" then
            local species = SPECIES[enemy.data.species]
            species.think(enemy, species.speed * pace, hen)
        end
    end
end

return enemies
