-- The arena, which is centred on 0, 0, and the water behind it.
const X, Y = 800, 500

things.define("creature", "sprite", { image = "art/creatures.png", w = 96, h = 96 })
things.define("scenery", "creature", { collides = false, depth = -5 })

screen.shader = "water.frag"
camera.bounds = { x = -X - 70, y = -Y - 70, w = 2 * X + 140, h = 2 * Y + 140 }
camera.teleport(0, 0)
screen.layer("water", { depth = -30, parallax = 0.2 })
things.new("sprite", { layer = "water", image = "art/water.png", x = 512, y = 288, w = 1600, h = 1000 })

-- Plankton, both below and above the play: the nearer a layer is, the more it moves with the camera.
local scatter = random.new("plankton")
for name, near in { far = 0.4, middle = 0.7, near = 1.4 } :: { [string]: number } do
    screen.layer(name, { depth = (near - 1) * 20, parallax = near })
    local specks = things.new("canvas", { layer = name, blend = "add", spin = near - 1 })
    specks:teleport(640 * (1 - near), 360 * (1 - near))
    for _ = 1, 110 / near ^ 2 do
        local color = Color.new(110, 210, 255, scatter:number(15, 60) / near)
        specks:circle(scatter:number(-1000, 1000), scatter:number(-1000, 1000), near * scatter:number(2, 4), color)
    end
end

local reef = things.new("canvas", { blend = "add", depth = -4 })
for width, alpha in { [2] = 170, [8] = 36, [22] = 16 } do
    reef:rect(-X, -Y, 2 * X, 2 * Y, { width = width, radius = 30, color = Color.new(50, 220, 210, alpha) })
end
for along = -0.96, 0.97, 0.12 do
    for rotation, at in { [0] = { -1, along }, [90] = { along, -1 }, [180] = { 1, along }, [270] = { along, 1 } } do
        local frond = things.new("scenery", { x = at[1] * (X + 22), y = at[2] * (Y + 22), rotation = rotation })
        frond.scale = scatter:number(0.8, 1.4)
        frond:play("frond", scatter:number(0.7, 1.3))
    end
end

time.ticked:connect(function()
    for _, thing in things.all("enemy, ship") do
        thing.x, thing.y = math.clamp(thing.x, 30 - X, X - 30), math.clamp(thing.y, 30 - Y, Y - 30)
    end
end)

return { X = X, Y = Y }
