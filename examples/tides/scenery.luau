-- Everything that is only looked at, drawn on canvases. It is measured in tiles.
local scenery = {}

const SHADOW = "#0b163030"
-- The daylight in each level, which multiplies the scenery's own colours.
const LIGHT = { ferry = "#ffcdb0", squall = "#8fa6c4", seafire = "#5f74c9", lighthouse = "#8794e0" }
const LEAF = { { 0, 0 }, { 0.4, -0.22 }, { 0.75, -0.16 }, { 1, 0.08 }, { 0.65, 0.14 }, { 0.3, 0.14 } }

local scatter = random.new("scenery")

local function canvas(at: Point, depth: number): Thing
    return things.new("canvas", { x = at.x, y = at.y, depth = depth, color = LIGHT[level.id] })
end

local function star(points: number, outer: number, inner: number): { number }
    local corners = {}
    for i = 1, points * 2 do
        local radius, angle = if i % 2 == 0 then outer else inner, i * math.pi / points
        table.insert(corners, radius * math.cos(angle))
        table.insert(corners, radius * math.sin(angle))
    end
    return corners
end

-- Rocks a thing from side to side, in time with the song.
local function sway(thing: Thing, degrees: number)
    local rest = thing.rotation
    thing:spawn(function()
        while true do
            local beat = level.beat:wait()
            if beat % 2 == 0 then
                thing:tween({ rotation = rest + degrees * (beat % 4 - 1) }, 120 / level.bpm, "sine", "inOut")
            end
        end
    end)
end

function scenery.palm(at: Point)
    local lean = scatter:number(-0.4, 0.4)
    canvas({ x = at.x + lean + 0.3, y = at.y + 0.1 }, -8):polygon(star(9, 0.85, 0.55), "#0b16301c")
    local trunk = canvas(at, 6)
    for i = 0, 4 do
        trunk:circle(lean * (i / 4) ^ 2, -i * 0.27, 0.2 - i * 0.01, if i % 2 == 0 then "#a5714a" else "#bd8a5c")
    end
    local crown = canvas({ x = at.x + lean, y = at.y - 1.35 }, 7)
    for tier, color in { "#1f8f5c", "#45c06f" } do
        for leaf = 1, 6 do
            local angle, reach = (leaf + tier / 2) * math.pi / 3, 1.55 - tier * 0.28
            local points = {}
            for _, along in LEAF do
                local x, y, cos, sin = along[1] * reach, along[2] * reach, math.cos(angle), math.sin(angle)
                table.insert(points, { x = x * cos - y * sin, y = (x * sin + y * cos) * 0.85 })
            end
            crown:polygon(points, color)
        end
    end
    crown:circle(-0.1, 0.05, 0.15, "#7a4e2d")
    crown:circle(0.13, -0.03, 0.14, "#8f5f3a")
    sway(crown, if level.id == "squall" then 18 else 6)
end

function scenery.hut(at: Point)
    local hut = canvas(at, -6)
    hut:rect(-1.1, 0.2, 2.5, 0.5, { color = SHADOW, radius = 0.2 })
    hut:rect(-1, -0.8, 2, 1.3, { color = "#fff6e8", radius = 0.08 })
    hut:rect(-1, -0.8, 2, 0.35, "#e3d2bd")
    hut:polygon({ -1.3, -0.6, -0.9, -1.7, 0.9, -1.7, 1.3, -0.6 }, "#3d6fb4")
    hut:rect(-0.95, -1.8, 1.9, 0.2, { color = "#5b8fd6", radius = 0.1 })
    hut:rect(-0.65, -0.3, 0.5, 0.8, { color = "#8f5f3a", radius = 0.08 })
    hut:rect(0.2, -0.3, 0.5, 0.45, { color = "#ffc94d", radius = 0.08 })
end

function scenery.lighthouse(at: Point)
    local tower = things.new("canvas", { name = "tower", x = at.x, y = at.y, depth = 6, color = "#d5d9ff" })
    tower:rect(-1.3, -0.1, 2.8, 0.7, { color = SHADOW, radius = 0.35 })
    for i = 0, 4 do
        local low, high, y = 1.1 - i * 0.09, 1.01 - i * 0.09, 0.3 - i * 0.9
        tower:polygon({ -low, y, low, y, high, y - 0.9, -high, y - 0.9 }, if i % 2 == 0 then "#fff6e8" else "#e8505b")
    end
    tower:polygon({ 0.55, 0.3, 1.1, 0.3, 0.65, -4.2, 0.33, -4.2 }, SHADOW)
    tower:rect(-0.28, -0.5, 0.56, 0.8, { color = "#39406b", radius = 0.15 })
    tower:rect(-0.5, -5.2, 1, 0.9, "#8d9bd1")
    tower:rect(-0.95, -4.4, 1.9, 0.25, { color = "#39406b", radius = 0.1 })
    tower:polygon({ -0.8, -5.15, 0, -5.9, 0.8, -5.15 }, "#e8505b")
end

-- Returns the cloth, at the foot of the pole.
function scenery.flagpole(flag: Thing): Thing
    local pole = things.new("canvas", { parent = flag, depth = -4 })
    pole:circle(0, 0, 1.4, { color = "#0b163028", width = 0.1 })
    pole:circle(0, 0, 0.25, SHADOW)
    pole:rect(-0.06, -2, 0.12, 2.05, { color = "#6b4a32", radius = 0.06 })
    pole:circle(0, -2, 0.13, "#ffd43b")
    local cloth = things.new("canvas", { parent = flag, x = 0.06, y = -1, depth = -4, color = "#ff922b" })
    cloth:polygon({ 0, 0, 1.1, 0.35, 0, 0.7 })
    sway(cloth, 5)
    return cloth
end

function scenery.meadow(boxes: { { x: number, y: number, w: number, h: number } })
    local grass = canvas({ x = 0, y = 0 }, -15)
    for drop, color in { "#5fae5c", "#86cf6c" } do
        for _, box in boxes do
            local x, y = box.x - box.w / 2 - 0.15, box.y - box.h / 2 + 0.1 - drop * 0.12
            grass:rect(x, y, box.w + 0.3, box.h + 0.3, { color = color, radius = 0.3 })
        end
    end
    for _, box in boxes do
        for _ = 1, box.w * box.h * 0.8 do
            local x, y = box.x + scatter:number(-0.45, 0.45) * box.w, box.y + scatter:number(-0.4, 0.4) * box.h
            if scatter:chance(0.35) then
                grass:circle(x, y, 0.09, scatter:pick({ "white", "#ffd8e6", "#fff3a3" }))
            else
                grass:path({ x - 0.1, y - 0.12, x, y, x + 0.1, y - 0.15 }, { color = "#5fae5c", width = 0.06 })
            end
        end
    end
end

-- Now and then, a starfish or some pebbles.
function scenery.litter(at: Point)
    if scatter:chance(0.94) then
        return
    end
    local find = canvas(at, -16)
    find.rotation = scatter:number(360)
    if scatter:chance(0.35) then
        find:polygon(star(5, 0.27, 0.12), "#ffa98f")
    else
        find:circle(0.1, 0, 0.12, "#0b163022")
        find:circle(-0.14, 0.12, 0.07, "#0b163022")
    end
end

function scenery.boat(x: number, y: number, color: string)
    local boat = canvas({ x = x, y = y }, -21)
    boat:rect(-1.3, 0.15, 2.6, 0.45, { color = "#ffffff38", radius = 0.22 })
    boat:polygon({ -1.2, -0.1, 1.3, -0.1, 0.8, 0.42, -0.9, 0.42 }, "#8f5f3a")
    boat:rect(-1.25, -0.17, 2.6, 0.15, { color = "#bd8a5c", radius = 0.07 })
    boat:polygon({ 0.05, -2.2, 0.05, -0.3, -1.05, -0.3 }, "#fff6e8")
    boat:polygon({ 0.17, -1.9, 1.1, -0.3, 0.17, -0.3 }, color)
    sway(boat, 4)
end

-- Schools of fish cross the view, under the islands.
function scenery.fish(color: string)
    task.spawn(function()
        while true do
            local x, y = camera.x + scatter:number(-8, 18), camera.y + scatter:number(-8, 8)
            local school = things.new("canvas", { x = x, y = y, depth = -25, color = color, alpha = 0, life = 6 })
            for _ = 1, 5 do
                local a, b = scatter:number(-1.2, 1.2), scatter:number(-0.9, 0.9)
                school:polygon({ a + 0.35, b, a + 0.1, b + 0.13, a - 0.2, b, a + 0.1, b - 0.13 })
                school:polygon({ a - 0.15, b, a - 0.38, b + 0.12, a - 0.38, b - 0.12 })
            end
            school.rotation = scatter:number(150, 210)
            school:launch(school.rotation, 1.3)
            school:tween({ alpha = 1 }, 1.5)
            task.delay(4.5, function()
                school:tween({ alpha = 0 }, 1.4)
            end)
            wait(1)
        end
    end)
end

return scenery
