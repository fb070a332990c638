-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("the stairs lead down", function()
    local vars = state.vars
    local hero, stairs = vars.hero, vars.map:find("stairs")[1]
    while vars.depth == 1 do
        local x, y = vars.paths:step(hero, stairs)
        test.press(if x < hero.x then "left" elseif x > hero.x then "right" elseif y < hero.y then "up" else "down")
    end
    test.expect(hero.hp > 0)
end)
