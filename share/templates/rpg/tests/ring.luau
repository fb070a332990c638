-- `clew test` runs each case in a new game, with no window.

local rpg = require("@clew/rpg")
local test = require("@clew/test")

test.case("the ring can be found and taken back", function()
    for _, command in { "use miller", "choose Of course", "use ring", "use miller" } do
        repeat
            wait()
        until rpg.settled
        rpg.perform(command)
    end
    wait(0.1)
    test.expect(rpg.quests:status("ring"), "complete")
end)
