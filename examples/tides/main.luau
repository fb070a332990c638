-- Tides: cross the sea in a day, and light the lighthouse. This file has what every level shares.
-- The levels are listed in levels.mwl, and each has a script in levels/.
local effects = require("./effects")

local vars = state.vars
vars.coins, vars.offered = 0, 0
screen.shader = "shaders/vignette.frag"
require("@clew/screens").pause()

local function showCoins(offered: number)
    local badge = things.new("group", { layer = "hud", x = 2.3, y = 1 })
    things.new("rect", { parent = badge, w = 3.4, h = 1, radius = 0.5, color = "#0b163070" })
    things.new("coin", { parent = badge, x = -1.15, tags = "", collides = false })
    local count = things.new("label", { parent = badge, x = 0.4, size = 0.55, text = `0 / {offered}` })
    for _, coin in things.all("coin") do
        coin.destroyed:connect(function()
            count.text = `{level.coins} / {offered}`
            effects.pop(badge, 1.2)
            effects.sparkle(coin, "#ffe27a", 12)
        end)
    end
end

local function showTitle()
    local title = things.new("label", { layer = "hud", x = screen.width / 2, y = -1, size = 1.2, text = level.title })
    title:tween({ y = 1.2 }, 0.6, "back"):wait()
    wait(1.8)
    title:tween({ y = -1 }, 0.4, "back", "in")
end

local function dressLevel()
    things.new("rect", { w = 800, h = 800, depth = -30, blend = "add", shader = "shaders/ripples.frag" })
    local wake = things.new("emitter", { parent = player, y = 0.4, w = 0.6, h = 0.1, depth = -6, color = "#ffffff90" })
    wake.size, wake.speed, wake.lifetime = 0.35, 0.6, 0.4
    time.ticked:connect(function()
        local x, y = input.stick()
        wake.rate = if level.playing and (x ~= 0 or y ~= 0) then 24 else 0
    end)

    local offered = things.count("coin")
    vars.offered += offered
    if offered > 0 then
        showCoins(offered)
    end
    if level.number > 1 and level.number < level.count then
        showTitle()
    end
end

-- This script outlives the levels, so it keeps a scope for what it adds to each.
local dressing: Scope? = nil
level.opened:connect(function()
    if dressing then
        dressing:close()
    end
    local fresh = Scope.new()
    dressing = fresh
    fresh:spawn(dressLevel)
end)

level.won:connect(function()
    vars.coins += level.coins
    -- game.tries counts from when the game was opened, and the voyage from when it leaves the harbour.
    vars.firstTry = vars.firstTry or game.tries
    effects.confetti(player)
    camera.pulse(0.6, 0.5)
end)

level.failed:connect(function()
    camera.shake(0.45, 0.3)
    input.rumble(0.6, 0.2)
end)
