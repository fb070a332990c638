local adventure = require("@clew/adventure")
local test = require("@clew/test")

local function play(commands: { string })
    wait(1)
    test.press("confirm")
    wait(1)
    for _, command in commands do
        adventure.perform(command)
    end
end

test.case("the cat answers the third greeting", function()
    play({ "talk cat", "talk cat" })
    test.expect(achievements.has("cat"), false)
    adventure.perform("talk cat")
    wait()
    test.expect(achievements.has("cat"))
end)

test.case("whoever interrupts the captain still gets the shell, but is not all ears", function()
    play({
        "use coins",
        "go harbour",
        "talk captain",
        "choose Tell me your story. All of it.",
        "choose You can't cut fog.",
        "choose Go on.",
        "choose Goodness.",
        "choose Say nothing",
    })
    wait()
    test.expect(adventure.has("shell"))
    test.expect(achievements.has("listener"), false)
end)
