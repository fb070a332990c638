-- The title, the pocket, the watch on its thread, and how the room looks while time stands still.
local filters = require("@clew/effects")
local timeline = require("./timeline")
local tools = require("./tools")

local hud = {}

const LEFT, RIGHT, THREAD_Y = 84, 536, 338
const BAR_TOP, BUTTON_X = 316, 40
const GOLD, FAINT = "#ffd866", "#3a4260"

local still = filters.grade({ saturation = 0.8, tint = "#e8f0ff", vignette = 0.35, enabled = false })
screen.layer("world").effects = { still }

local function xAt(share: number): number
    return LEFT + share * (RIGHT - LEFT)
end

-- What is at a point of the screen: "room", "button" or "thread".
function hud.partAt(x: number, y: number): string
    return if y < BAR_TOP then "room" elseif x < LEFT - 20 then "button" else "thread"
end

function hud.momentAt(x: number): number
    return math.round((x - LEFT) / (RIGHT - LEFT) * timeline.MOMENTS)
end

local function drawThread(canvas: Thing)
    local x = xAt(timeline.share())
    canvas:line(LEFT, THREAD_Y, RIGHT, THREAD_Y, { color = FAINT, width = 2 })
    canvas:line(LEFT, THREAD_Y, xAt(timeline.latest() / timeline.MOMENTS), THREAD_Y, { color = "#8a7648", width = 2 })
    canvas:line(LEFT, THREAD_Y, x, THREAD_Y, { color = GOLD, width = 2 })
    canvas:image("art/watch.png", x, THREAD_Y - 2, { w = 27, h = 31 })
end

local function drawButton(canvas: Thing, stopped: boolean)
    canvas:circle(BUTTON_X, THREAD_Y, 14, FAINT)
    if stopped then
        canvas:polygon({ BUTTON_X - 4, THREAD_Y - 7, BUTTON_X + 8, THREAD_Y, BUTTON_X - 4, THREAD_Y + 7 }, GOLD)
    else
        canvas:rect(BUTTON_X - 5, THREAD_Y - 6, 4, 12, GOLD)
        canvas:rect(BUTTON_X + 1, THREAD_Y - 6, 4, 12, GOLD)
    end
end

local function drawPocket(canvas: Thing)
    canvas:rect(562, THREAD_Y - 14, 62, 28, { color = FAINT, radius = 6 })
    local names = tools.unused()
    for i, name in names do
        canvas:image(`art/{name}.png`, 593 + (i - (#names + 1) / 2) * 26, THREAD_Y)
    end
end

-- They run from the watch toward the past.
local function drawArrows(canvas: Thing)
    for i = 1, 3 do
        local x = xAt(timeline.share()) - 8 - (i + time.now * 2 % 1) * 14
        canvas:path({ x + 6, THREAD_Y - 7, x, THREAD_Y, x + 6, THREAD_Y + 7 }, { color = "#fbeed0", width = 2 })
    end
end

local function drawLastFall(canvas: Thing)
    for _, point in profile.get("fall", {}) do
        canvas:circle(point, 1.3, "#fbeed090")
    end
end

-- Gives a function that brings it all up to date.
function hud.show(title: string): (stopped: boolean, over: boolean, advice: string) -> ()
    things.new("label", { x = 10, y = 13, text = title, align = "left", bold = true, color = GOLD })
    local label = things.new("label", { x = 630, y = 13, align = "right" })
    local canvas = things.new("canvas", { layer = "hud" })
    return function(stopped: boolean, over: boolean, advice: string)
        still.enabled = stopped
        label.text = advice
        canvas:clear()
        drawThread(canvas)
        drawButton(canvas, stopped)
        drawPocket(canvas)
        if stopped then
            drawLastFall(canvas)
        end
        if over then
            drawArrows(canvas)
        end
    end
end

-- Flies the tools from a broken egg to the pocket.
function hud.spill(names: { string }, x: number, y: number)
    for i, name in names do
        local tool = things.new("sprite", { layer = "hud", image = `art/{name}.png`, x = x, y = y })
        tool:spawn(function()
            tool:tween({ x = x + (i * 2 - #names - 1) * 22, y = y - 50, scale = 2 }, 0.6, "back"):wait()
            sound.play("found")
            tool:tween({ x = 593, y = THREAD_Y, scale = 1 }, 0.6, "cubic", "in"):wait()
            tool:destroy()
        end)
    end
end

return hud
