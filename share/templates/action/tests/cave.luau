-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("the hero pushes the crate", function()
    test.press("right", 1)
    test.near(assert(things.find("crate")).x, 143, 4)
end)

test.case("a slime that sees the hero comes and bites", function()
    assert(things.find("hero")):teleport(200, 88)
    wait(2.2)
    test.expect(state.vars.health < 3)
end)

test.case("two blows for each slime clear the cave", function()
    local hero = assert(things.find("hero"))
    for _, slime in things.all("enemy") do
        for _ = 1, 2 do
            slime:teleport(hero.x + 18, hero.y)
            test.press("attack")
            wait(0.2)
        end
    end
    test.expect(state.flags.won)
end)
