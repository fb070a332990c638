local test = require("@clew/test")
local pilot = require("./pilot")

local function open(id)
    level.go(id)
    wait(0.1)
    test.expect(level.id, id)
end

test.case("the whole voyage can be made with every coin and no mishap", function()
    while level.id ~= "lighthouse" do
        local id, offered = level.id, things.count("coin")
        level.failed:once(function()
            error(`a mishap in {level.id}, at {player.x}, {player.y}`)
        end)
        pilot[id]()
        test.expect(level.coins, offered)
        level.opened:wait()
        wait()
    end
    test.expect(state.vars.coins, state.vars.offered)
    wait(5)
    test.expect(profile.get("coins"), state.vars.offered)
    test.press("confirm")
    wait(0.1)
    test.expect(level.id, "harbour")
    test.expect(state.vars.coins, 0)
end)

test.case("standing on a sandbar is a swim, and the level starts again", function()
    open("sandbars")
    test.press("right", 1)
    wait(2)
    test.expect(level.playing)
    wait(0.6)
    test.expect(level.playing, false)
    wait(1)
    test.expect(player.x, 0)
end)

test.case("a fail goes back to the last flag, and gives back the coins since", function()
    open("mill")
    local flag, coin = things.all("flag")[1], things.all("coin")[1]
    player:teleport(flag)
    wait(0.1)
    player.god = true
    player:teleport(coin)
    wait(0.1)
    test.expect(level.coins, 1)
    level.fail()
    wait(1)
    test.expect(player.x, things.all("flag")[1].x)
    test.expect(level.coins, 0)
end)

test.case("a raft waits for the cube, and then carries it", function()
    open("ferry")
    local raft = things.all("raft")[1]
    wait(3)
    test.expect(raft.x, 7)
    player:teleport(7, 2)
    wait(2)
    test.expect(raft.x > 10)
    test.near(player.x, raft.x)
end)

test.case("being left behind by a raft is a fail, and no dead end", function()
    open("ferry")
    local tries = game.tries
    player:teleport(7, 2)
    wait(1)
    player:teleport(0, 0)
    wait(3)
    test.expect(game.tries, tries + 1)
end)

test.case("no square of the squall's island is safe for a whole round", function()
    for x = -6, 6, 3 do
        for y = -3, 3, 3 do
            open("squall")
            player:teleport(things.all("flag")[1])
            wait(0.1)
            player:teleport(x, y)
            local began = time.now
            while level.playing and time.now < began + 16 do
                wait()
            end
            test.expect(level.playing, false)
        end
    end
end)
