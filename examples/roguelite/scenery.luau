-- What is only there to be seen: the far rock, the torches and whatever grows.
local scenery = {}

export type Depth = {
    name: any,
    tiles: string,
    growth: { number }, -- Frames of props.png, for floors.
    hanging: number, -- And one for ceilings.
    motes: string,
    pitch: number, -- Of the music.
}

const DEPTHS: { Depth } = {
    {
        name = i18n.t("The Roots"),
        tiles = "roots",
        growth = { 18, 18, 16 },
        hanging = 26,
        motes = "#9bdb5e",
        pitch = 1,
    },
    {
        name = i18n.t("The Grotto"),
        tiles = "grotto",
        growth = { 17, 17, 16 },
        hanging = 27,
        motes = "#7ed4f5",
        pitch = 1.06,
    },
    { name = i18n.t("The Furnace"), tiles = "furnace", growth = { 19 }, hanging = 28, motes = "#f08c2e", pitch = 1.19 },
}
const FAR_SIZE = 384
const ROCK_FRAMES = 47

scenery.LEVELS_PER_DEPTH = 3

screen.layer("far", { depth = -10, parallax = 0.5 })
screen.layer("shade", { depth = 10, onScreen = true })

function scenery.depthOf(number: number): Depth
    return DEPTHS[(number - 1) // scenery.LEVELS_PER_DEPTH % #DEPTHS + 1]
end

-- Behind all that the camera can see of a map of that size.
function scenery.backdrop(number: number, width: number, height: number)
    local image = `art/{scenery.depthOf(number).tiles}-far.png`
    for x = 0, (width + screen.width + FAR_SIZE) / 2, FAR_SIZE do
        for y = 0, (height + screen.height + FAR_SIZE) / 2, FAR_SIZE do
            things.new("sprite", { image = image, layer = "far", x = x, y = y, collides = false })
        end
    end
    things.new("sprite", {
        image = "art/vignette.png",
        layer = "shade",
        originX = 0,
        originY = 0,
        w = screen.width,
        h = screen.height,
        filter = "linear",
        collides = false,
    })
end

-- Hides a level that is being made.
function scenery.curtain(): Thing
    local curtain = things.new("rect", { layer = "shade", color = "black", depth = 1, collides = false })
    curtain.originX, curtain.originY, curtain.w, curtain.h = 0, 0, screen.width, screen.height
    return curtain
end

function scenery.dress(map: Thing, number: number, torches: { Spawn })
    local depth, dice = scenery.depthOf(number), random.new(number)
    scenery.backdrop(number, map.w, map.h)
    for _, spot in torches do
        local torch = things.new("prop", { x = spot.x, y = spot.y, depth = -3 })
        torch:play("torch", dice:number(0.8, 1.3))
        things.new("glow", { x = spot.x, y = spot.y - 8, w = 170, h = 170, color = "#f08c2e", alpha = 0.3, depth = -4 })
    end

    local ground = map:tiles("ground")
    for _ = 1, map.columns * map.rows // 3 do
        local column, row = dice:integer(0, map.columns - 1), dice:integer(1, map.rows - 2)
        local way = dice:pick({ 1, 1, -1 }) :: number -- To the rock that it grows from.
        if not ground:get(column, row) and (ground:get(column, row + way) or ROCK_FRAMES) < ROCK_FRAMES then
            local x, y = map:cellCenter(column, row)
            local prop = things.new("prop", { x = x, y = y + way * 2, color = "#b8b0c0", depth = -4 })
            prop.frame, prop.flipX = if way > 0 then dice:pick(depth.growth) else depth.hanging, dice:chance(0.5)
        end
    end

    local motes = things.new("emitter", { w = 720, h = 440, color = depth.motes, alpha = 0.5, depth = -5 })
    motes.rate, motes.speed, motes.gravity, motes.lifetime, motes.size, motes.shape = 7, 10, -5, 4, 3, "square"
    time.ticked:connect(function()
        motes.x, motes.y = camera.x, camera.y
    end)
end

return scenery
