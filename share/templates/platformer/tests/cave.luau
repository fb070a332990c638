-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("the cave can be won, however it is edited", function()
    -- The search knows nothing of where a beetle will be.
    for _, beetle in things.all("beetle") do
        beetle:destroy()
    end
    local hen = assert(things.find("hen"))
    local route = hen:search()
    test.expect(#route.missed, 0)
    hen:drive(route.inputs)
    wait(#route.inputs / 60 + 0.1)
    test.expect(state.flags.won)
end)

test.case("running right takes the first coin", function()
    test.press("right", 0.5)
    test.expect(state.vars.coins, 1)
end)
