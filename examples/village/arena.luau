-- A battle as it is seen. Nothing here changes how one goes.

local hud = require("./hud")

const COLORS = { fire = "#f28b3a", water = "#7fd4f0", leaf = "#8fd060", plain = "#f4f1e8" }

local arena = {}
local places: { { sprite: Thing, x: number, plate: (Creature) -> (), creature: Creature? } } -- Ours, and then theirs.

local function placeOf(creature: Creature)
    return places[if places[1].creature == creature then 1 else 2]
end

function arena.refresh()
    for _, place in places do
        if place.creature then
            place.sprite.frame = place.creature.species.frame
            place.plate(place.creature)
        end
    end
end

-- Call it inside the battle's scope, which takes everything away again.
function arena.open()
    things.new("sprite", { layer = "hud", image = "art/glade.png", x = 640, y = 360, scale = 4 })
    places = {}
    for i, at in { { 336, 558, 50, 190 }, { 928, 340, 420, 70 } } do
        local sprite =
            things.new("sprite", { layer = "hud", image = "art/creatures.png", y = at[2], scale = 5, originY = 1 })
        sprite.flipX, sprite.alpha = i == 1, 0
        places[i] = { sprite = sprite, x = at[1], plate = hud.plate(at[3], at[4]) }
    end
end

function arena.enter(side: number, creature: Creature)
    local place = places[side]
    place.creature = creature
    place.sprite:teleport(place.x + (if side == 1 then -400 else 400), place.sprite.y)
    arena.refresh()
    place.sprite:tween({ x = place.x, alpha = 1 }, 0.35, "quad"):wait()
end

function arena.leave(creature: Creature)
    placeOf(creature).sprite:tween({ alpha = 0 }, 0.4):wait()
end

function arena.lunge(creature: Creature)
    local place = placeOf(creature)
    place.sprite:tween({ x = place.x + (if place.sprite.flipX then 70 else -70) }, 0.1, "quad", "in"):wait()
    place.sprite:tween({ x = place.x }, 0.2)
end

function arena.flash(creature: Creature, type: string)
    local sprite = placeOf(creature).sprite
    sprite.addColor = "white"
    sprite:tween({ addColor = "black" }, 0.35)
    things.burst(24, {
        layer = "hud",
        x = sprite.x,
        y = sprite.y - 90,
        color = COLORS[type],
        shape = "square",
        size = 14,
        speed = 320,
        lifetime = 0.5,
    })
    arena.refresh()
end

return arena
