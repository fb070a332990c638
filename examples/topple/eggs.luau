-- The egg, and the nest that it belongs in. `state.vars.egg` is "whole", "broken" or "safe".
local effects = require("./effects")

local eggs = {}

const BOWL = { { -31, -10 }, { -26, -10 }, { -15, 0 }, { 15, 0 }, { 26, -10 }, { 31, -10 }, { 21, 12 }, { -21, 12 } }
const SHARD = { { -4, 3 }, { 0, -3 }, { 4, 3 } }

local function smash(egg: Thing)
    state.vars.egg = "broken"
    for i = 1, 6 do
        local shard = things.new("rigidBody", { image = "art/shard.png", points = SHARD, x = egg.x, y = egg.y })
        shard.bounce, shard.spin, shard.tags, shard.ignores = 0.4, 200 * (i - 3.5), "shard", "shard"
        shard:launch(-170 + i * 23, 90 + i % 3 * 30)
    end
    effects.sparkle(egg.x, egg.y, 16)
    sound.play("smash")
    camera.shake(0.25, 0.25)
    egg:destroy()
end

function eggs.lay(x: number, y: number): Thing
    state.vars.egg = "whole"
    local egg = things.new("loose", { name = "egg", image = "art/egg.png", shape = "circle", x = x, y = y })
    egg.density, egg.depth = 4, 2
    things.new("glow", { parent = egg, w = 60, h = 60, color = "#ffd86640", depth = -1 })
    egg.collided:connect(function(other: Thing?)
        if other and other:is("hard") and state.vars.egg == "whole" then
            smash(egg)
        end
    end)
    return egg
end

function eggs.nest(x: number, y: number): Thing
    local nest = things.new("rigidBody", { type = "static", image = "art/nest.png", points = BOWL })
    nest.x, nest.y, nest.depth, nest.tags = x, y, 3, "nest"
    local hollow = things.new("rigidBody", { parent = nest, type = "kinematic", sensor = true, y = -3, w = 34, h = 8 })
    hollow.visible = false
    hollow.collided:connect(function(other: Thing?)
        if other and other.name == "egg" then
            state.vars.egg = "safe"
            -- Straw soaks up a landing.
            other.vx, other.vy, other.drag, other.spinDrag = nest.vx, 0, 4, 8
        end
    end)
    return nest
end

function eggs.hatch(x: number, y: number): Thing
    effects.sparkle(x, y, 24)
    local chick = things.new("sprite", { image = "art/chick.png", clip = "cheep", x = x, y = y, depth = 2, scale = 0 })
    chick:tween({ scale = 1.5, y = y - 4 }, 0.4, "back")
    return chick
end

return eggs
