-- Winding time. Every few ticks the whole game is kept as a checkpoint, a *moment*, and winding restores one.
-- That takes back this module's own variables too, so it learns that it was wound from `game.restored`.
local timeline = { MOMENTS = 48, moment = 0 }

local ticksApart = 1
local ticks = 0
local wound = false

-- The past looks like an old photograph, until time runs again.
local faded =
    require("@clew/effects").grade({ saturation = 0.35, tint = "#ffe8c0", brightness = 1.15, enabled = false })
screen.layer("world").effects = { faded }
game.restored:connect(function()
    wound, faded.enabled = true, true
end)

local function nameOf(moment: number): string
    return `moment {moment}`
end

function timeline.forgetAfter(moment: number)
    for later = moment + 1, timeline.MOMENTS do
        game.forget(nameOf(later))
    end
end

function timeline.clear()
    timeline.forgetAfter(-1)
    timeline.moment, ticks, faded.enabled = 0, 0, false
end

-- Time will run for that long at most.
function timeline.begin(seconds: number)
    ticksApart = math.round(seconds * 60 / timeline.MOMENTS)
    game.checkpoint(nameOf(0))
end

-- Call it in each tick in which time runs.
function timeline.advance()
    faded.enabled = false
    ticks += 1
    if ticks % ticksApart == 0 and not timeline.ended() then
        timeline.moment += 1
        game.checkpoint(nameOf(timeline.moment))
    end
end

function timeline.ended(): boolean
    return timeline.moment == timeline.MOMENTS
end

-- From 0 to 1.
function timeline.share(): number
    return math.min(ticks / ticksApart / timeline.MOMENTS, 1)
end

-- The last moment that can be wound to. It is ahead of this one until time runs again.
function timeline.latest(): number
    local moment = timeline.moment
    while game.hasCheckpoint(nameOf(moment + 1)) do
        moment += 1
    end
    return moment
end

function timeline.windTo(wanted: number)
    local moment = math.clamp(wanted, 0, timeline.latest())
    if moment * ticksApart ~= ticks and game.hasCheckpoint(nameOf(moment)) then
        sound.play("tick", { pitch = 0.7 + moment / timeline.MOMENTS })
        game.restore(nameOf(moment))
    end
end

-- For a key that is held.
function timeline.stepBack()
    if time.tick % 4 == 0 then
        timeline.windTo(timeline.moment - 1)
    end
end

-- True once after each winding.
function timeline.wasWound(): boolean
    local was = wound
    wound = false
    return was
end

return timeline
