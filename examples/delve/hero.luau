-- A hero walks, dashes, swings a sword and carries a torch.
local feedback = require("./feedback")
local party = require("./party")
local sword = require("./sword")

const SPEED = 92
const DASH_SPEED = 270
const LOOKS = { { image = "art/red.png", torch = "#ffc080" }, { image = "art/blue.png", torch = "#d8d0b8" } }
local vars = state.vars
local heroes = {}

things.define("hero", "characterBody", { image = "art/red.png", hit = 5, originY = 0.62 })

local function fall(hero: Thing)
    hero:untag("hero")
    hero:tag("fallen")
    hero:play("fallen")
    hero.vx, hero.vy, hero.color = 0, 0, "white"
    sound.play("fallen")
end

local function hurt(hero: Thing, by: Thing)
    local own = hero.data
    vars.health[own.player] = math.max(0, vars.health[own.player] - (by.data.damage or 1))
    own.safeUntil = time.now + 1.1
    hero:launch(by:angleTo(hero), 240)
    feedback.flash(hero)
    feedback.chips(hero, "#d9474f", 12)
    feedback.jolt(0.6)
    camera.flash(0.25, 0.2, "#d9474f")
    sound.play("hurt")
    if by:is("bolt") then
        by:destroy()
    end
    if vars.health[own.player] == 0 then
        fall(hero)
    end
end

local function dash(hero: Thing)
    local own = hero.data
    own.dashesUntil, own.restsUntil = time.now + 0.17, time.now + 0.6
    hero:launch(own.facing, DASH_SPEED)
    sound.play("dash")
    for _ = 1, 4 do
        local ghost = things.new("sprite", { image = hero.image, x = hero.x, y = hero.y - 2, life = 0.2 })
        ghost.frame, ghost.blend, ghost.alpha = hero.frame, "add", 0.5
        ghost:tween({ alpha = 0 }, 0.2)
        wait(0.04)
    end
end

local function pose(hero: Thing, isWalking: boolean)
    local x, y = math.cos(math.rad(hero.data.facing)), math.sin(math.rad(hero.data.facing))
    local way = if x > 0.6 then "Right" elseif x < -0.6 then "Left" elseif y < 0 then "Up" else "Down"
    hero:play((if isWalking then "walk" else "stand") .. way)
    -- It blinks by its colour, since the torch would share its alpha.
    hero.color = if time.now < hero.data.safeUntil and time.now % 0.14 < 0.07 then "#ffffff60" else "white"
end

-- Both buttons work while held, so a press that comes a little early is not lost.
local function act(hero: Thing)
    local own = hero.data
    if time.now < own.dashesUntil then
        return
    end
    local controls = party.controls(own.player)
    local x, y = input.stick(nil, nil, nil, nil, controls)
    local isWalking, isSwinging = x ~= 0 or y ~= 0, own.swing ~= nil and not own.swing.done
    if isWalking then
        own.facing = math.deg(math.atan2(y, x))
    end
    local speed = if isSwinging then SPEED * 0.55 else SPEED
    hero.vx += (x * speed - hero.vx) * 0.25
    hero.vy += (y * speed - hero.vy) * 0.25
    pose(hero, isWalking)

    local danger = hero:overlapping("danger")[1]
    if input.down("dash", controls) and time.now >= own.restsUntil then
        hero:spawn(dash, hero)
    elseif danger and time.now >= own.safeUntil then
        hurt(hero, danger)
    elseif input.down("attack", controls) and not isSwinging then
        own.swing = hero:spawn(sword.swing, hero)
    end
end

local function revive(hero: Thing)
    hero:untag("fallen")
    hero:tag("hero")
    hero.data.safeUntil = time.now + 2
    vars.health[hero.data.player] = math.max(vars.health[hero.data.player], 2)
    feedback.sparks(hero, "#ffd866", 16)
    sound.play("mend")
end

function heroes.new(player: number, at: Point): Thing
    local hero = things.new("hero", {
        name = `hero{player}`,
        image = LOOKS[player].image,
        tags = "hero",
        x = at.x,
        y = at.y,
        data = { player = player, facing = 90, safeUntil = 0, dashesUntil = 0, restsUntil = 0 },
    })
    vars.health[player] = math.max(vars.health[player], 1)
    things.new("shadow", { parent = hero })
    local torch = things.new("pointLight", { parent = hero, radius = 130, height = 26, softness = 3 })
    torch.color, torch.intensity = LOOKS[player].torch, if vars.players > 1 then 0.85 else 1.15
    feedback.flicker(torch)

    hero:spawn(function()
        while true do
            if hero:is("hero") then
                act(hero)
            else
                -- A partner raises the fallen by coming close, once they have lain for a moment.
                wait(1.5)
                while not things.nearest(hero, "hero", 14) do
                    wait()
                end
                revive(hero)
            end
            wait()
        end
    end)
    return hero
end

return heroes
