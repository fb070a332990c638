-- Plays one level until its egg is safe. The room has a scope of its own, and stopping time is pausing that.
local eggs = require("./eggs")
local hud = require("./hud")
local levels = require("./levels")
local parts = require("./parts")
local timeline = require("./timeline")
local tools = require("./tools")

-- Seconds for which the wreck goes on falling, once the egg has broken.
const AFTERMATH = 1.3

local vars = state.vars

local function advice(level: levels.Level, stopped: boolean, over: boolean): string
    if not tools.found() then
        return if stopped then "Tap to let it happen." else "Get the egg into the nest. Stone and iron break it."
    elseif over and not next(vars.used) then
        return "What you found stays with you. Drag the watch back in time."
    elseif over or (stopped and #tools.unused() == 0) then
        return "Drag the watch back to before you used a tool, and you have it again."
    end
    return level.hint
end

-- Follows the egg, and keeps what its fall has taught in the profile. It ends when there is no more to see.
local function witness(level: levels.Level)
    local egg, fall: { { number } } = things.find("egg") :: Thing, {}
    while egg.alive do
        table.insert(fall, { math.round(egg.x), math.round(egg.y) })
        wait(0.08)
    end
    profile.set("fall", fall)
    if not tools.found() then
        hud.spill(level.tools, table.unpack(fall[#fall]))
    end
    wait(AFTERMATH)
    tools.find(level.tools)
end

local function celebrate(room: Scope)
    wait(0.7)
    local egg = things.find("egg") :: Thing
    sound.play("cuckoo")
    room:spawn(eggs.hatch, egg.x, egg.y)
    egg:destroy()
    wait(1.5)
end

return function(number: number)
    local level = levels[number]
    state.place, state.placeTitle, vars.level = "accident", level.title, number
    tools.reset()
    profile.set("fall", nil)

    local room = Scope.new()
    room:spawn(parts.floor)
    room:spawn(level.build)
    timeline.clear()
    local refresh = hud.show(`{number}. {level.title}`)
    refresh(false, false, advice(level, false, false))
    room.paused = true
    screen.fadeIn(0.4):wait()
    wait(0.5)
    room.paused = false
    local watching = room:spawn(witness, level)
    timeline.begin(level.seconds)

    local function resume()
        room.paused = false
        timeline.forgetAfter(timeline.moment)
    end

    local function touch(x: number, y: number)
        if not tools.found() or tools.use(x, y) then
            resume()
        end
    end

    local dragging = false
    while vars.egg ~= "safe" do
        wait()
        local x, y = input.screenPointer()
        local tapped = input.pressed("click") and hud.partAt(x, y)
        local toggled = tapped == "button" or input.pressed("confirm")
        local over = watching.done or (timeline.ended() and vars.egg == "whole")
        -- The moment that came back knows nothing of the drag that brought it.
        local wound = timeline.wasWound()
        dragging = tapped == "thread" or ((dragging or wound) and input.down("click"))
        local winding = dragging or input.down("wind")

        if wound or winding or over then
            room.paused = true
        end
        if dragging then
            timeline.windTo(hud.momentAt(x))
        elseif winding then
            timeline.stepBack()
        elseif tapped == "room" and not over then
            room:spawn(touch, x, y)
        elseif toggled and room.paused and not over then
            resume()
        elseif toggled then
            room.paused = true
        end

        if not room.paused then
            timeline.advance()
        end
        -- A moment comes back with the picture that it had, so changing that between two of them would flicker.
        if not winding then
            refresh(room.paused, over, advice(level, room.paused, over))
        end
    end

    room.paused = false
    watching:cancel()
    refresh(false, false, "Safe!")
    celebrate(room)
    timeline.clear()
end
