local function ticksTaken(action)
    local began = time.tick
    action()
    return time.tick - began
end

-- A scope's own scale, and one inside it.
local slow = Scope.new()
slow.timeScale = 0.25
wait()
slow:spawn(function()
    local began = time.now
    local mover = things.new("rect", { vx = 60, spin = 60 })
    local brief = things.new("rect", { life = 0.5 })
    local rounds, ticks, summed = 0, 0, 0
    task.every(0.1, function()
        rounds += 1
    end)
    time.ticked:connect(function(delta)
        summed += delta
    end)
    task.spawn(function()
        while true do
            wait()
            ticks += 1
        end
    end)
    print(ticksTaken(function()
        brief.destroyed:wait()
    end)) --> 119
    print(rounds, ticks, time.delta * 240, math.round((time.now - began) * 240)) --> 5 119 1 119
    print(math.round(mover.x), math.round(mover.rotation), math.round(summed * 240)) --> 30 30 120

    -- A tween moves in every tick, even if it begins between two of its clock's.
    wait()
    mover.vx, mover.x = 0, 0
    local glide = mover:tween({ x = 24 }, 0.1)
    wait()
    wait()
    print(math.round(mover.x * 100)) --> 200
    print(ticksTaken(function()
        glide:wait()
    end)) --> 22

    local inner = Scope.new()
    inner.timeScale = 8
    inner
        :spawn(function()
            wait()
            print(time.delta * 60) --> 2
        end)
        :wait()
    Scope.new({ independent = true })
        :spawn(function()
            wait()
            print(time.delta * 60) --> 1
        end)
        :wait()
end):wait()
slow:close()

-- The game's.
time.scale = 3
local rounds = 0
local timer = task.every(1 / 60, function()
    rounds += 1
end)
print(ticksTaken(function()
    wait(0.5)
end)) --> 10
timer:cancel()
print(rounds >= 27) --> true

time.scale = 0
local still = things.new("rect")
wait()
still.vx = 60
print(ticksTaken(wait), still.x) --> 1 0
time.scale = 1
print(ticksTaken(function()
    wait(0.5)
end)) --> 30
time.scale = 17 --! 16
