-- Three rafts carry the cube down a channel, and a row of its posts arrives on every second beat.
local chart = require("../chart")
local scenery = require("../scenery")

const BEAT = 60 / level.bpm
const STRIDE = 2.25 -- Tiles that a raft goes in a beat.
const RAFT = 7 -- Its length.

-- Each word is a row across the channel, from its top: # is a post, s a saw and o a coin.
const CROSSINGS = {
    "###.... .....o. ....### .o..... ##...## ...o... ..###.. o...... ...#### ....... ####.o. .......",
    "##.o.## ....... #.o.### ##...## ###.o.# ....... s..o..s ...s... .s.o.s. ....... .o.#### #...###",
    "#.o.# ..... ##... ###.o ..... s.o.s ...## o.### ...## #.o.# ##... s.o.s",
}

const JETTY = [[
  ####
 ##T,##
##,,,,##
########
####@###
########
########
 #,,,##
  ####
]]
const LANDING = [[
  #####
 ##,T,##
##,,,,T#
########
####@###
########
##,,H,##
 ######
  ####
]]

-- The camera looks ahead of the cube, to where the posts come from.
local lookout = things.new("group", { x = 5 })
camera.teleport(lookout)
camera.follow(lookout, 0.35)
time.ticked:connect(function()
    lookout.x = player.x + 5
end)

local function placeRow(row: string, x: number)
    for place, mark in row:gmatch("()([#so])") do
        local y = place - (#row + 1) / 2
        if mark == "o" then
            things.new("coin", { x = x, y = y })
        elseif mark == "s" then
            things.new("saw", { x = x, y = y, w = 1.5, h = 1.5, hit = 0.55 })
        else
            things.new("block", { x = x, y = y, hit = { w = 0.7, h = 0.7 } })
        end
    end
end

local function makeRaft(x: number, width: number): Thing
    local raft = things.new("floor", { x = x, w = RAFT, h = width, color = "#8a5638", tags = "floor, raft" })
    local planks = things.new("canvas", { parent = raft, x = -RAFT / 2, y = -width / 2, depth = 1 })
    for i = 0, width - 1 do
        planks:rect(0, i + 0.04, RAFT, 0.92, { color = if i % 2 == 0 then "#dba26e" else "#cf935f", radius = 0.2 })
    end
    planks:rect(0.6, 0, 0.14, width, "#fbe3bd")
    planks:rect(RAFT - 0.74, 0, 0.14, width, "#fbe3bd")
    return raft
end

-- Waits for its passenger and the next strong beat, and then goes to `berth`.
local function sail(raft: Thing, berth: number)
    repeat
        local beat = level.beat:wait()
    until beat % 2 == 0 and raft:contains(player.x - 1.5, player.y) and raft:contains(player)
    sound.play("horn")
    local foam = things.new("emitter", { parent = raft, x = -RAFT / 2, w = 0.2, h = raft.h, depth = -2, rate = 50 })
    foam.color, foam.size, foam.speed, foam.lifetime = "#ffe3ee90", 0.6, 0.5, 1.1
    while raft.x < berth do
        local step = math.min(STRIDE / BEAT * time.delta, berth - raft.x)
        if raft:contains(player) and level.playing then
            player.x += step
        elseif raft.x - player.x > RAFT then
            level.fail() -- It jumped back ashore, and no other raft will come.
        end
        raft.x += step
        wait()
    end
    foam.rate = 0
    camera.shake(0.3)
    sound.play("bump")
end

local shore = 0
for number, crossing in CROSSINGS do
    chart.build(JETTY, { at = { x = shore, y = 0 } })
    if number > 1 then
        chart.flag({ x = shore, y = 0 }).hit = { w = 1, h = 5 }
    end
    local rows = crossing:split(" ")
    local raft = makeRaft(shore + 3.5 + RAFT / 2, #rows[1])
    for i, row in rows do
        placeRow(row, raft.x + (i + 1) * 2 * STRIDE)
    end
    local berth = raft.x + math.ceil((#rows + 3) * 2 * STRIDE)
    task.spawn(sail, raft, berth)
    for x = shore + 18, berth - 8, 17 do
        chart.build(" ####\n##T,##\n#,,@T#\n ####", { at = { x = x, y = if x % 2 == 0 then -8 else 8 } })
        scenery.boat(x + 3, if x % 2 == 0 then 7 else -5.5, "#ffd43b")
    end
    shore = berth + RAFT / 2 + 4.5
end
chart.build(LANDING, { at = { x = shore, y = 0 } })
things.new("goal", { x = shore + 1, w = 1.6, h = 1.6 })

scenery.fish("#2a0f4040")
things.new("glow", { parent = lookout, x = 11, y = -9, w = 52, h = 32, color = "#ff9a2d", alpha = 0.55, depth = -24 })
