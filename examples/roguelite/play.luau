-- Plays one level of the run in state.vars.
local effects = require("./effects")
local enemies = require("./enemies")
local hens = require("./hen")
local levels = require("./level")
local run = require("./run")
local scenery = require("./scenery")

const PAR_SECONDS_PER_COIN = 5
const SPRINT_SECONDS = 20

-- Once the coins are taken, an arrow beside the hen shows the way to the door; before that, to the last few.
local function pointTheWay(made: levels.Level)
    local pivot = things.new("group", { depth = 9, visible = false })
    things.new("prop", { parent = pivot, clip = "arrow", x = 40, scale = 0.75 })
    time.ticked:connect(function()
        local hen, left = made.hen, state.vars.run.coinsLeft
        local target = if left == 0 then made.door elseif left <= 3 then things.nearest(hen, "coin") else nil
        pivot.visible = target ~= nil and hen.controlled and hen:distanceTo(target) > 200
        pivot.x, pivot.y = hen.x + hen.vx * time.delta, hen.y
        pivot.rotation = if target then hen:angleTo(target) else 0
    end)
end

local function openDoor(made: levels.Level)
    made.door:play("open")
    things.new("glow", { parent = made.door, w = 170, h = 170, color = "#ffd24a", alpha = 0.45 })
    effects.say(made.hen, "The way down is open!", "#ffd24a")
    sound.play("unlock")
end

local function leave(made: levels.Level, seconds: number, stunned: number)
    local now: run.Run = state.vars.run
    local hen = made.hen
    hen.controlled, hen.collides, hen.vx = false, false, 0
    hen:play("climb")
    hen:tween({ x = made.door.x, alpha = 0 }, 0.6, "quad")
    sound.play("complete")
    run.score(hen, now.level * 100 + math.max(0, now.coinsInLevel * PAR_SECONDS_PER_COIN - seconds) * 5)
    now.level += 1
    local feats: { [string]: boolean } = {
        first = true,
        grotto = now.level > 3,
        furnace = now.level > 6,
        sprint = seconds < SPRINT_SECONDS,
        gentle = now.level > 3 and stunned == 0,
    }
    for name, earned in feats do
        if earned then
            achievements.earn(name)
        end
    end
end

-- It returns when the hen has left by the door, or has fallen.
return function()
    local now: run.Run = state.vars.run
    local made = levels.build(now.seed, now.level)
    local hen, began, stunnedBefore = made.hen, now.time, now.stunned
    levels.populate(made, now.level)
    scenery.dress(made.map, now.level, made.spawns.torch)
    hens.wake(hen)
    pointTheWay(made)
    now.coinsInLevel = things.count("coin")
    now.coinsLeft = now.coinsInLevel
    hens.watch(hen, made.map)

    -- No creature stirs, and no time passes, until she does.
    local startX = hen.x
    while now.hp > 0 and hen.x == startX and hen.vy >= 0 do
        wait()
    end

    local isOpen = false
    while now.hp > 0 and not (isOpen and hen:overlaps(made.door)) do
        run.tick(time.delta)
        enemies.think(hen)
        wait()
        if now.coinsLeft == 0 and not isOpen then
            isOpen = true
            openDoor(made)
        end
    end

    if now.hp == 0 then
        hens.fall(hen)
        sound.music(nil, { fade = 0.3 })
        wait(1.2)
    else
        leave(made, now.time - began, now.stunned - stunnedBefore)
        wait(0.7)
    end
end
