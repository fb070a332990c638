-- At night the sea shines, and what shines can be walked on. The light moves on by a step with every beat.
local chart = require("../chart")
local effects = require("../effects")
local scenery = require("../scenery")

const BEAT = 60 / level.bpm
const STEP = 2 -- Tiles.
const PERIOD = 8 -- Beats from one light to the next.
const WAYS: { [string]: { number } } = { n = { 0, -1 }, e = { 1, 0 }, s = { 0, 1 }, w = { -1, 0 } }

-- Each letter is a step by the compass, and a capital has a coin. A step shines for `beats`.
type Trail = { steps: string, beats: number, color: string }
const TRAILS: { Trail } = {
    { steps = "eeeEnneeEsssseeEnneee", beats = 5, color = "#4dc3ff" },
    { steps = "nnnNeeennwWwwwnnEeennNnn", beats = 4, color = "#f58bd0" },
    { steps = "wwwWsswwnnNnwwssSswwnnWwnnnEennn", beats = 3, color = "#b18cff" },
}

const ISLET = [[
  ###
 ####T
#######
###@###
#######
 #####
  ###
]]
const ROCK = [[
   #####
 ###,,,###
##T,,L,,,##
#,,,,,,,T,#
###########
 ####@####
  #######
   #####
    ###
]]

local function makeStep(x: number, y: number, number: number, trail: Trail)
    local step = things.new("floor", { x = x, y = y, w = STEP, h = STEP, color = trail.color, alpha = 0 })
    -- It carries the cube a little way past its edge, which forgives a corner that is cut.
    step.hit = { w = STEP + 0.5, h = STEP + 0.5 }
    things.new("glow", { parent = step, w = 7, h = 7, color = trail.color, alpha = 0.4, depth = -2 })
    step.tags = "step"
    level.beat:connect(function(beat: number)
        local age = (beat - number) % PERIOD
        if age == PERIOD - 1 then
            step.color = trail.color
            step:tween({ alpha = 0.25 }, BEAT / 2)
        elseif age == 0 then
            step:tag("floor")
            step.alpha, step.color = 1, "white"
            step:tween({ color = trail.color }, BEAT)
            effects.ring(step, trail.color, 2.6, -22)
        elseif age == trail.beats - 1 then
            step:tween({ alpha = 0.3 }, BEAT, "quad", "in")
        elseif age == trail.beats then
            step:tween({ alpha = 0 }, 0.2):wait()
            step:untag("floor")
        end
    end)
end

local x, y = 0, 0
for number, trail in TRAILS do
    chart.build(ISLET, { at = { x = x, y = y } })
    if number > 1 then
        chart.flag({ x = x, y = y })
    end
    for place, letter in trail.steps:gmatch("()(.)") :: () -> (number, string) do
        local way = WAYS[letter:lower()]
        x, y = x + way[1] * STEP, y + way[2] * STEP
        -- The first step and the last are on an islet.
        if place > 1 and place < #trail.steps then
            makeStep(x, y, place, trail)
        end
        if letter ~= letter:lower() then
            things.new("coin", { x = x, y = y })
        end
    end
end
chart.build(ROCK, { at = { x = x, y = y } })
things.new("goal", { x = x, y = y - 1, w = 1.6, h = 1.6 })

things.new("label", { x = 0, y = 5, text = "Follow the light" })
local motes = things.new("emitter", { parent = player, w = 40, h = 26, shape = "glow", blend = "add", depth = -28 })
motes.color, motes.rate, motes.size, motes.speed, motes.lifetime = "#5cf0e0", 40, 0.5, 0.3, 3
things.new("glow", { parent = player, w = 9, h = 9, color = "#ffd9a0", alpha = 0.22, depth = -1 })
scenery.fish("#3bf0d030")
