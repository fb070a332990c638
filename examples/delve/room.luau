-- One visit to a room, from walking in to walking out or falling.
local crates = require("./crates")
local enemies = require("./enemies")
local feedback = require("./feedback")
local goals = require("./goals")
local heroes = require("./hero")
local minimap = require("./screens/minimap")
local party = require("./party")
local rubble = require("./rubble")
local scenery = require("./scenery")
local treasure = require("./treasure")

export type Entrance = { file: string, at: Point? }

-- How far inside a room the heroes appear, which is past its gates.
const DOORSTEP = 40
local vars = state.vars
local room = {}

things.define("start", "group", { name = "start" })

local function pursueGoal(map: Thing)
    local goal, flag = goals[map.properties.goal], `{state.place}Solved`
    local chest = things.all("chest")[1]
    if goal and not state.flags[flag] then
        if chest then
            chest.visible = false
        end
        goal()
        state.flags[flag] = true
        sound.play("solved")
    end
    if chest then
        treasure.offer(chest)
    end
end

local function populate(map: Thing)
    for _, enemy in things.all("creature") do
        if state.flags[`{state.place}Cleared`] then
            enemy:destroy()
        else
            enemies.rouse(enemy)
        end
    end
    for _, crate in things.all("crate") do
        crate:spawn(crates.watch, crate, map)
    end
    if things.count("lock") > 0 then
        task.spawn(treasure.guard, things.all("lock"))
    end
end

-- The drums play for as long as something is after the heroes.
local function conduct()
    local wasFighting = nil
    while true do
        local isFighting = false
        for _, enemy in things.all("enemy") do
            isFighting = isFighting or enemy.data.isAlert or enemy.kind == "warden"
        end
        if isFighting ~= wasFighting then
            sound.layer("drums", { volume = if isFighting then 1 else 0, fade = if isFighting then 0.4 else 2 })
        end
        wasFighting = isFighting
        wait(0.25)
    end
end

local function seatSecondPlayer()
    local second = things.find("hero2")
    if vars.players == 2 and not second then
        feedback.sparks(heroes.new(2, things.find("hero1") :: Thing), "#80c0ff", 12)
    elseif vars.players == 1 and second then
        second:destroy()
    end
end

local function exitTaken(map: Thing): Entrance?
    local w, h = map.bounds.w, map.bounds.h
    for _, hero in things.all("hero") do
        local x, y = hero.x, hero.y
        local side = if x < 4 then "w" elseif x > w - 4 then "e" elseif y < 8 then "n" elseif y > h - 8 then "s" else nil
        for _, neighbor in (if side then map.properties.neighbors else {}) :: { { side: string, file: string } } do
            if neighbor.side == side then
                local across: { [string?]: number } = { w = w - DOORSTEP, e = DOORSTEP }
                local along: { [string?]: number } = { n = h - DOORSTEP, s = DOORSTEP }
                return { file = neighbor.file, at = { x = across[side] or x, y = along[side] or y } }
            end
        end
    end
    return nil
end

local function mourn(grade: Grade)
    vars.deaths += 1
    sound.layer("horns", { volume = 0 })
    sound.bus("music"):tween({ lowPass = 500 }, 0.3)
    ui.label({ "The dark takes you...", anchor = "center", scale = 2, shadow = true })
    time.scale = 0.3
    grade:tween({ saturation = 0 }, 0.3)
    wait(0.5)
    screen.fadeOut(0.15):wait()
    time.scale, grade.saturation = 1, 1
    sound.bus("music", { lowPass = 20000 })
    party.heal(vars.maxHealth)
end

-- Gives the way into the next room, or nil if the heroes fell or won.
function room.play(entrance: Entrance, grade: Grade): Entrance?
    local map = scenery.build(entrance.file)
    state.place = entrance.file:match("#(.*)") :: string
    state.placeTitle = map.properties.title
    rubble.lay(map)
    populate(map)
    heroes.new(1, entrance.at or things.find("start") :: Thing)
    minimap.chart(map)
    task.spawn(pursueGoal, map)
    task.spawn(conduct)
    screen.fadeIn(0.25)
    if map.properties.hint and not state.flags[`{state.place}Solved`] then
        local hint = ui.label({ map.properties.hint, anchor = "bottom", y = 4, shadow = true, align = "center" })
        task.delay(7, hint.tween, hint, { alpha = 0 }, 1)
    end

    while not state.flags.won do
        seatSecondPlayer()
        vars.seconds += time.delta
        local exit = exitTaken(map)
        if exit then
            state.flags[`{state.place}Cleared`] = things.count("enemy") == 0
            return exit
        elseif things.count("hero") == 0 then
            mourn(grade)
            return nil
        end
        wait()
    end
    return nil
end

return room
