-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("a click walks up the steps to a gem", function()
    local ground = things.find("ground") :: GroundThing
    test.click(camera3d.toScreen(ground:cellCenter(8, 1)))
    wait(4)
    test.expect(state.vars.gems, 1)
    test.near(assert(things.find("hero")).z, 1.6)
end)

test.case("a high step stops the keys", function()
    test.press("right", 2)
    test.expect(assert(things.find("hero")).x < 6)
end)
