-- Plays by the pointer alone, as a player would. It has no cases of its own.
local test = require("@clew/test")

local pilot = {}

-- For each level, the moments at which to use its tools.
pilot.SOLUTIONS = {
    { { "nail", 18 } },
    { { "scissors", 16 } },
    { { "nail", 17 } },
    { { "nail", 19 } },
    { { "scissors", 13 } },
    { { "nail", 11 }, { "scissors", 15 } },
}

function pilot.await(isSo: () -> unknown, seconds: number)
    for _ = 1, seconds * 60 do
        if isSo() then
            return
        end
        wait()
    end
    error(`still waiting after {seconds} seconds`, 2)
end

function pilot.awaitLevel(number)
    pilot.await(function()
        return state.vars.level == number and game.hasCheckpoint("moment 1") and state.vars.egg == "whole"
    end, 6)
end

function pilot.start(number)
    profile.set("level", number)
    test.click(320, 260)
    pilot.awaitLevel(number)
end

function pilot.watch()
    pilot.await(function()
        return profile.get("pocket")
    end, 8)
    wait(0.1)
end

function pilot.drag(from, to)
    test.point(84 + from / 48 * 452, 338)
    test.down("click")
    for moment = from, to, if to < from then -1 else 1 do
        test.point(84 + moment / 48 * 452, 338)
        wait(2 / 60)
    end
    wait(0.1)
    test.up("click")
    wait(0.1)
end

function pilot.windTo(moment)
    pilot.drag(moment, moment)
end

function pilot.use(tool)
    if tool == "nail" then
        test.click(things.all("nailable")[1])
    else
        local rope = things.all("rope")[1]
        test.click((rope.body.x + rope.otherAnchor.x) / 2, (rope.body.y + rope.otherAnchor.y) / 2)
    end
end

function pilot.outcome()
    for _ = 1, 400 do
        if state.vars.egg ~= "whole" then
            break
        end
        wait()
    end
    return state.vars.egg
end

function pilot.solve(number: number)
    for i, step in pilot.SOLUTIONS[number] do
        wait(if i > 1 then 0.5 else 0)
        pilot.windTo(step[2])
        pilot.use(step[1])
    end
end

return pilot
