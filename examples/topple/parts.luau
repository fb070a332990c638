-- What accidents are built from. Pale wood is `nailable`, and stone and iron are `hard`.
local effects = require("./effects")
local physics = require("@clew/physics")

local parts = { FLOOR = 300 }

physics.gravityY = 300

things.define("fixed", "rigidBody", { type = "static", color = "clear" })
things.define("loose", "rigidBody", { tags = "loose", collided = effects.knock })

local function dress(body: Thing, image: string): Thing
    body.color = "clear"
    -- The grain runs along the longer side.
    local long, short = math.max(body.w, body.h), math.min(body.w, body.h)
    local turn = if body.h > body.w then 90 else 0
    things.new("nineSlice", { parent = body, image = image, margin = 3, w = long, h = short, rotation = turn })
    return body
end

local function between(kind: string, x1: number, y1: number, x2: number, y2: number): Thing
    local body = things.new(kind, { x = (x1 + x2) / 2, y = (y1 + y2) / 2, h = 8 })
    body.w = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    body.rotation = body:angleTo(x2, y2)
    return body
end

function parts.stud(x: number, y: number): Thing
    return things.new("sprite", { image = "art/stud.png", x = x, y = y, depth = 3 })
end

function parts.floor()
    things.new("fixed", { x = 320, y = parts.FLOOR + 20, w = 2000, h = 40, tags = "hard" })
end

function parts.shelf(x1: number, y1: number, x2: number, y2: number): Thing
    return dress(between("fixed", x1, y1, x2, y2), "art/shelf.png")
end

function parts.plank(x1: number, y1: number, x2: number, y2: number): Thing
    local plank = dress(between("loose", x1, y1, x2, y2), "art/plank.png")
    plank:tag("nailable")
    return plank
end

function parts.block(x: number, y: number, size: number): Thing
    return dress(things.new("loose", { x = x, y = y, w = size, h = size }), "art/plank.png")
end

-- It stands on `ground`.
function parts.stone(x: number, ground: number, w: number, h: number): Thing
    local stone = things.new("loose", { x = x, y = ground - h / 2, w = w, h = h, density = 0.6 })
    stone:tag("hard")
    return dress(stone, "art/stone.png")
end

-- Storeys of two posts and a lintel, under a gable.
function parts.tower(x: number, ground: number, storeys: number)
    for i = 0, storeys - 1 do
        parts.stone(x - 14, ground - i * 38, 9, 30)
        parts.stone(x + 14, ground - i * 38, 9, 30)
        parts.stone(x, ground - i * 38 - 30, 44, 8)
    end
    local corners = { { -20, 6 }, { 0, -12 }, { 20, 6 } }
    local gable = things.new("loose", { x = x, y = ground - storeys * 38 - 6, points = corners, color = "#8f96b0" })
    gable.density = 0.6
    gable:tag("hard")
    things.new("canvas", { parent = gable }):polygon(corners, { color = "#3c375f", width = 1 })
end

function parts.weight(x: number, y: number): Thing
    local weight = things.new("loose", { image = "art/weight.png", shape = "circle", x = x, y = y, density = 14 })
    weight:tag("hard")
    return weight
end

function parts.hinge(body: Thing, x: number, y: number): Thing
    parts.stud(x, y)
    return things.new("joint", { body = body, anchor = { x, y } })
end

-- From a stud in the wall to a point `along` the body.
function parts.rope(body: Thing, x: number, y: number, along: number?): Thing
    local rope = things.new("joint", { type = "distance", body = body, min = 0, otherAnchor = { x, y }, tags = "rope" })
    rope.anchor = { body:toWorld(along or 0, 0) }
    rope.thickness, rope.color, rope.depth = 1.5, "#e0646a", -1
    rope.data.along = along or 0
    rope.destroyed:connect(function()
        sound.play("snip")
    end)
    parts.stud(x, y)
    return rope
end

-- A plank that a motor turns about its middle, at `speed` degrees a second.
function parts.sail(x: number, y: number, length: number, rotation: number, speed: number)
    local sail = parts.plank(x - length / 2, y, x + length / 2, y)
    sail.rotation = rotation
    things.new("sprite", { parent = sail, image = "art/cog.png", depth = -1 })
    local motor = parts.hinge(sail, x, y)
    motor.motorSpeed, motor.maxForce = speed, 40000
end

-- A clockwork cart, whose wheels turn at `speed` degrees a second.
function parts.cart(x: number, speed: number): Thing
    local bed = parts.plank(x - 38, parts.FLOOR - 21, x + 38, parts.FLOOR - 21)
    bed.density = 6
    for _, side in { -25, 25 } do
        local wheel = things.new("loose", { image = "art/cog.png", shape = "circle", x = x + side, depth = 1 })
        wheel.y, wheel.density, wheel.friction, wheel.ignores = parts.FLOOR - 11, 3, 2, "nest"
        things.new("joint", { type = "wheel", body = wheel, other = bed, motorSpeed = speed, frequency = 8 })
    end
    return bed
end

return parts
