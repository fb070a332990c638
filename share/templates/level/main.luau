-- A tiny game to grow your own from: steer the cube to the star, and keep out of the water.
-- This script runs once and lasts through every level. The levels are in levels.mwl.

-- What is in state.vars goes into saves, and tests can read it.
state.vars.coins = 0
level.won:connect(function()
    state.vars.coins += level.coins
end)

local heading = things.new("text", { layer = "hud", x = screen.width / 2, y = 1.2, size = 0.8, bold = true })
level.opened:connect(function()
    heading.text = `{level.number}. {level.title}`
end)
