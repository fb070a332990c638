-- Plays the game to its end with nothing but the stick and the two buttons. demo.input is a recording of it.
local test = require("@clew/test")

local held = {}

local function hold(action: string, amount: number)
    amount = math.abs(math.round(amount * 4) / 4)
    if (held[action] or 0) ~= amount then
        held[action] = amount
        test.tilt(action, amount)
    end
end

local function steer(angle: number?)
    local x, y = angle and math.cos(math.rad(angle)) or 0, angle and math.sin(math.rad(angle)) or 0
    hold("right", math.max(x, 0))
    hold("left", math.max(-x, 0))
    hold("down", math.max(y, 0))
    hold("up", math.max(-y, 0))
end

local function hero()
    return assert(things.find("hero1"))
end

local function cell(x: number, y: number): Point
    return { x = x * 16 + 8, y = y * 16 + 8 }
end

local function head(goal: Point)
    local way = things.path(hero(), goal, 5, "solid, pushable") or { goal }
    for _, corner in way do
        if hero():distanceTo(corner) > 3 or corner == way[#way] then
            steer(hero():angleTo(corner))
            return
        end
    end
end

-- Takes one step toward a goal, and swings at whatever comes close.
local function advance(goal: Point, mayDash: boolean?)
    local threat = things.nearest(hero(), "creature, danger", 30)
    local isThreatened = threat ~= nil and threat.kind ~= "warden" and threat:is("strikable")
    hold("attack", if isThreatened then 1 else 0)
    if threat and isThreatened then
        steer(hero():angleTo(threat))
    else
        head(goal)
    end
    hold("dash", if mayDash and not isThreatened and hero():distanceTo(goal) > 70 then 1 else 0)
    wait(if hero():distanceTo(goal) < 12 then 1 / 60 else 3 / 60)
end

local function walk(goal: Point, within: number?)
    while hero():distanceTo(goal) > (within or 3) do
        advance(goal, true)
    end
    steer(nil)
end

local function push(angle, isDone)
    steer(angle)
    repeat
        wait()
    until isDone()
    steer(nil)
end

local function leave(x: number, y: number, angle: number, place: string)
    walk(cell(x, y), 5)
    push(angle, function()
        return state.place == place
    end)
end

local function strike(angle, seconds)
    steer(angle)
    hold("attack", 1)
    wait(seconds)
    hold("attack", 0)
end

local function fight()
    while things.count("enemy") > 0 do
        advance(things.nearest(hero(), "enemy") :: Thing)
    end
    hold("attack", 0)
end

local function shove(from: { number }, angle: number, axis: string, line: number)
    local start = cell(from[1], from[2])
    local crate = assert(things.nearest(start, "crate"))
    walk(start, 2)
    push(angle, function()
        local way = if angle == 0 or angle == 90 then 1 else -1
        return not crate:is("crate") or (crate[axis] - (line * 16 + 8)) * way > -2
    end)
    wait(0.1)
end

local function crossCistern()
    shove({ 9, 7 }, 0, "x", 12)
    shove({ 7, 3 }, 90, "y", 5)
    shove({ 6, 5 }, 0, "x", 10)
    shove({ 10, 4 }, 90, "y", 7)
    shove({ 9, 7 }, 0, "x", 13)
    walk(cell(4, 10))
    strike(0, 0.5)
    shove({ 7, 10 }, 0, "x", 10)
    shove({ 10, 11 }, -90, "y", 7)
    shove({ 9, 7 }, 0, "x", 18)
    walk(things.all("chest")[1], 10)
end

local function lightChapel()
    while not state.flags.ChapelSolved do
        for _, corner in { cell(17, 3), cell(5, 3), cell(5, 10), cell(17, 10) } do
            walk(corner, 20)
            strike(hero():angleTo(corner), 0.2)
        end
    end
    walk(things.all("chest")[1], 10)
end

local function duel()
    while things.find("warden") do
        local warden = assert(things.find("warden"))
        local away = hero():distanceTo(warden)
        if warden.clip == "dazed" and away < 30 then
            steer(if away > 22 then hero():angleTo(warden) else nil)
            hold("dash", 0)
            hold("attack", 1)
            wait(0.05)
        elseif warden.clip == "dazed" then
            advance(warden, true)
        elseif warden.clip == "run" then
            local toMiddle = math.sin(math.rad(hero():angleTo(192, 112) - warden:angleTo(hero())))
            steer(warden:angleTo(hero()) + (if toMiddle > 0 then 90 else -90))
            hold("attack", 0)
            hold("dash", if away < 44 then 1 else 0)
            wait(0.1)
        else
            advance({ x = if warden.x > 192 then 120 else 264, y = 112 })
        end
    end
end

test.case("the game can be won", function()
    wait(1)
    test.press("confirm")
    wait(0.5)
    walk(cell(12, 6))
    strike(0, 0.8)
    fight()
    leave(22, 6.5, 0, "Nest")
    fight()
    leave(11.5, 2, -90, "Crossing")
    leave(22, 6.5, 0, "Cistern")
    crossCistern()
    leave(1, 6.5, 180, "Crossing")
    leave(1, 6.5, 180, "Chapel")
    lightChapel()
    test.expect(state.vars.keys, 2)
    leave(22, 6.5, 0, "Crossing")
    leave(11.5, 2, -90, "Guardroom")
    fight()
    leave(21, 6.5, 0, "Hearth")
    duel()
    hold("attack", 0)
    walk({ x = 192, y = 112 }, 10)
    wait(4.5)
    test.expect(state.place, "ending")
    test.expect(state.flags.won)
    test.expect(state.vars.deaths, 0)
end)
