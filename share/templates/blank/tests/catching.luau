-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("catching the orb scores, and moves it", function()
    test.expect(state.vars.score, 0)
    test.press("right", 1)
    test.expect(state.vars.score, 1)
    local orb, hero = assert(things.find("orb")), assert(things.find("hero"))
    test.expect(orb:overlaps(hero), false)
end)
