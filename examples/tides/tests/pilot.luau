-- Plays each level with the arrow keys alone, and takes every coin.
-- It prints what it presses as the lines of an input file, which is how win.input was made.
local test = require("@clew/test")

local pilot: { [string]: () -> () }, held = {}, {}

local function hold(action, wanted)
    if wanted ~= (held[action] or false) then
        held[action] = wanted
        local change = if wanted then "down" else "up"
        local move = if wanted then test.down else test.up
        move(action)
        print(`{time.tick + 1} {change} {action}`)
    end
end

-- One tick of the way to a point. Returns whether the cube is there.
local function steer(x: number, y: number)
    local dx, dy = x - player.x, y - player.y
    hold("left", dx < -0.2)
    hold("right", dx > 0.2)
    hold("up", dy < -0.2)
    hold("down", dy > 0.2)
    wait()
    return math.abs(dx) <= 0.2 and math.abs(dy) <= 0.2
end

local function stand()
    steer(player.x, player.y)
end

local function walk(x, y)
    local there = false
    while level.playing and not there do
        there = steer(x, y)
    end
end

local function standUntil(ready)
    while not ready() do
        stand()
    end
end

local function onBeat(number, period)
    stand()
    repeat
        local beat = level.beat:wait()
    until beat % period == number
end

local function finish()
    local goal = things.all("goal")[1]
    walk(goal.x, goal.y)
    stand()
end

local function nearest(tags, wanted)
    local best
    for _, thing in things.all(tags) do
        if wanted(thing) and (not best or player:distanceTo(thing) < player:distanceTo(best)) then
            best = thing
        end
    end
    return best
end

pilot.harbour = finish

function pilot.sandbars()
    local function hop(route)
        for i = 1, #route, 2 do
            local x, y = route[i], route[i + 1]
            standUntil(function()
                return nearest("floor", function(floor)
                    return floor:contains(x, y) and floor.alpha > 0.9 and floor.color.r > 245
                end)
            end)
            walk(x, y)
        end
    end
    walk(3, 0)
    onBeat(0, 8)
    hop({ 7, 0, 13, 1, 15, 0, 18, 0, 21, 0, 21, 3, 21, 0, 24, 0, 31, 0, 33, 0, 36, 0, 39, 0, 39, 3, 42, 3 })
    hop({ 48, 2, 50, 2, 53, 2, 53, -1, 56, -1, 56, -4, 59, -4, 59, -1, 59, 2, 59, 5, 59, 2, 62, 2, 65, 2 })
    hop({ 69, 2, 71, -2, 71, 2, 72, 3, 72, 5, 72, 8, 75, 8, 78, 8, 78, 11, 81, 11, 84, 11, 87, 11 })
    finish()
end

function pilot.mill()
    -- Past a saw while it rests at the end of its rail.
    local function dash(x, y)
        onBeat(0, 2)
        wait(0.3)
        walk(x, y)
    end
    -- Round a mill between two of its sails, from one angle to another.
    local function ride(x: number, y: number, from: number, to: number)
        local hub = nearest("saw", function(saw)
            return saw:contains(x, y)
        end) :: Thing
        local way = math.sign(to - from)
        -- The sails stand at the diagonals at the start of every bar.
        onBeat(3, 4)
        wait(0.25)
        for angle = from - way * 12, to, way * 0.75 do
            steer(hub.x + 4.5 * math.cos(math.rad(angle)), hub.y + 4.5 * math.sin(math.rad(angle)))
        end
    end
    walk(5, 0)
    for x = 9.5, 20, 5 do
        dash(x, 0)
    end
    walk(32, 0)
    ride(38, 0, 180, 720)
    walk(51, 0)
    walk(51, 2)
    for y = 5.5, 12, 3 do
        dash(51, y)
    end
    walk(51, 14)
    walk(32, 14)
    ride(26, 14, 0, -540)
    for angle = 0, 540, 0.75 do
        steer(15 + 4.5 * math.cos(math.rad(angle)), 14 + 4.5 * math.sin(math.rad(angle)))
    end
    finish()
end

function pilot.ferry()
    for _, raft in things.all("raft") do
        local moored = raft.x
        walk(player.x, 0)
        repeat
            steer(raft.x, 0)
        until raft.x > moored
        local x, lane = moored, 0
        while raft.x > x do
            x = raft.x
            local ahead = nearest("danger, coin", function(thing)
                return thing.x > player.x - 0.9
            end)
            local cost = math.huge
            for y = 0.5 - raft.h / 2, raft.h / 2, 0.5 do
                local coins = things.inCircle(ahead and ahead.x or 0, y, 0.05, "coin")
                local own = math.abs(y - player.y) - #coins * 9
                if ahead and own < cost and #things.inCircle(ahead.x, y, 0.8, "danger") == 0 then
                    cost, lane = own, y
                end
            end
            steer(raft.x, lane)
        end
        walk(raft.x + 8, 0)
    end
    finish()
end

function pilot.squall()
    while things.count("goal") == 0 do
        local best, cost = things.all("flag")[1], math.huge
        for x = -6, 6, 3 do
            for y = -3, 3, 3 do
                local own = player:distanceTo(x, y) - 9 * #things.inCircle(x, y, 1, "coin")
                if own < cost and #things.inCircle(x, y, 1, "warning, danger") == 0 and things.count("flag") == 0 then
                    best, cost = { x = x, y = y }, own
                end
            end
        end
        best = best or player
        steer(best.x, best.y)
    end
    for _, coin in things.all("coin") do
        walk(coin.x, coin.y)
    end
    finish()
end

function pilot.seafire()
    local before = { x = 0, y = 0 }
    for _, step in things.all("step") do
        if step:distanceTo(before) > 2.5 then
            local islet = nearest("flag", function(flag)
                return flag:distanceTo(before) < 2.5 or flag:distanceTo(step) < 4.5
            end) or before
            walk(islet.x, islet.y)
            standUntil(function()
                return step.color.r == 255
            end)
        end
        standUntil(function()
            return step:is("floor")
        end)
        walk(step.x, step.y)
        before = step
    end
    finish()
end

return pilot
