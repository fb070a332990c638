-- One island, and three rounds of lightning. The squares that light up are struck a few beats later.
local chart = require("../chart")
local effects = require("../effects")
local scenery = require("../scenery")

const BEAT = 60 / level.bpm
const SQUARE = 3

-- A word is one volley, as three rows of five squares: x is struck, and o has a coin for a moment.
type Round = { beats: number, wind: number, volleys: string }
const ROUNDS: { Round } = {
    {
        beats = 4,
        wind = 0,
        volleys = [[
            ..x../..xo./..x..  ...../xxxxx/.....  xxxxx/..o../xxxxx  .xxx./.xxx./.xxx.
            x.x.x/.x.x./x.x.x  .x.x./xoxox/.x.x.  xx.xx/xx.xx/xx.xx]],
    },
    {
        beats = 4,
        wind = -1.4,
        volleys = [[
            xxx../xxxo./xxx..  ..xxx/..xxx/..xxx  x.xxx/xxxxx/xoxxx  xxxxx/xx.xx/xxxxx
            xxxox/xxxxx/xxx.x  xxxxx/x.x.x/xxxxx  xxoxx/xxxxx/xx.xx]],
    },
    {
        beats = 3,
        wind = 1.4,
        volleys = [[
            x.xxx/x.xxx/x.xxx  xx.xx/xxoxx/xx.xx  xxx.x/xxx.x/xxx.x  xx.../xxxxx/xx...
            xxxxx/.xo.x/xxxxx  x.x.x/.xxx./x.x.x  .x.x./x.x.x/.x.x.  xxxxx/x.o.x/xxxxx]],
    },
}

chart.build(string.rep("###############\n", 4) .. "#######@#######" .. string.rep("\n###############", 4))
for _, at in { { x = -11, y = 0 }, { x = 11, y = 5 } } do
    chart.build(" ## \n#T,#\n#@##", { at = at })
end
scenery.boat(10.8, -4, "#ff8787")

local wind = { speed = 0 }
local rain = things.new("emitter", { w = 34, h = 20, y = -2, shape = "spark", color = "#cfe3ff70", depth = 15 })
rain.rate, rain.speed, rain.spread, rain.size, rain.lifetime, rain.endScale = 420, 26, 3, 0.14, 0.25, 1
time.ticked:connect(function(delta: number)
    rain.angle = 90 - wind.speed * 28
    if level.playing then
        player.x += wind.speed * delta
    end
end)

local sparks = random.new("lightning")
local function strike(x: number, y: number, seconds: number)
    local mark = things.new("deco", { x = x, y = y, w = 2.8, h = 2.8, color = "#e8304b90", tags = "warning" })
    local fuse = things.new("deco", { parent = mark, w = 0, h = 0, color = "#ffd9a0c0" })
    fuse:tween({ w = 2.8, h = 2.8 }, seconds, "linear"):wait()
    mark:destroy()

    -- It hurts less widely than it shines: a corner of the cube may be caught with no harm.
    things.new("group", { x = x, y = y, w = 2.1, h = 2.1, tags = "danger", collides = true, life = 0.08 })
    local bolt = things.new("canvas", { x = x, y = y, blend = "add", depth = 12, life = 0.35 })
    local points = { 0, 0 }
    for height = 1, 5 do
        table.insert(points, sparks:number(-0.6, 0.6))
        table.insert(points, -height * 0.9)
    end
    bolt:rect(-1.4, -1.4, 2.8, 2.8, { color = "#6f86b880", radius = 0.14 })
    bolt:path(points, { color = "#6f9bff70", width = 0.4 })
    bolt:path(points, { color = "white", width = 0.12 })
    bolt:tween({ alpha = 0 }, 0.35, "quad", "in")
    effects.sparkle(bolt, "#d0e2ff", 6)
end

local function sendVolley(volley: string, beats: number)
    for place, mark in volley:gsub("/", ""):gmatch("()([xo])") do
        local x, y = ((place - 1) % 5 - 2) * SQUARE, ((place - 1) // 5 - 1) * SQUARE
        if mark == "x" then
            task.spawn(strike, x, y, beats * BEAT)
        else
            local coin = things.all("unseen")[1]
            coin:untag("unseen")
            coin.x, coin.y, coin.visible, coin.collides = x, y, true, true
            effects.pop(coin, 0)
        end
    end
    for _ = 1, beats do
        level.beat:wait()
    end
    camera.shake(0.35, 0.25)
    sound.play("thunder", { pitch = sparks:number(0.85, 1.15) })
end

-- The coins are all made now, so that the count at the top of the screen knows of them.
for _, round in ROUNDS do
    for _ in round.volleys:gmatch("o") do
        things.new("coin", { tags = "coin, unseen", visible = false, collides = false })
    end
end

local advice = things.new("label", { y = 6.1, size = 0.55 })
for number, round in ROUNDS do
    advice.text = `Raise the flag when you are ready: {number} of {#ROUNDS}`
    local flag = chart.flag({ x = if number == 1 then 3 else 0, y = 0 })
    flag.touched:wait()
    advice.text = if round.wind == 0 then "Keep off the red squares" else "Lean into the wind"
    wait(1)
    flag:destroy()
    repeat
        local beat = level.beat:wait()
    until beat % 4 == 0
    wind.speed = round.wind
    for volley in round.volleys:gmatch("%S+") do
        sendVolley(volley, round.beats)
    end
    wind.speed = 0
    wait(1)
end

advice.text = "It has blown over"
rain:tween({ rate = 0 }, 2)
screen.tween({ background = "#2f5578" }, 2)
effects.pop(things.new("goal", { x = 6, w = 1.6, h = 1.6 }), 0)
