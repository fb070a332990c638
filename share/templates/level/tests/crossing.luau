-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("both levels can be won, with both coins", function()
    test.press("right", 2.2)
    level.opened:wait()
    test.press("up", 0.5)
    test.press("down", 0.5)
    test.press("right", 1.5)
    test.expect(state.vars.coins, 2)
end)

test.case("there is no bridge without the coin", function()
    level.go("strait")
    level.opened:wait()
    test.press("right", 0.4)
    test.expect(level.playing, false)
end)
