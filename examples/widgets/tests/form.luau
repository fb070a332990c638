local test = require("@clew/test")

local function click(name)
    test.click(ui.find(name))
end

test.case("a journey is booked by mouse, in French", function()
    click("fr")
    click("name")
    test.type("Zoé *\n")
    click("book")
    wait(3)
    test.press("confirm")
    test.expect(state.vars.score, 3)
    test.expect(ui.lines[3].text:sub(1, 21), "Bienvenue, **Zoé ***")
    test.expect(ui.lines[4].text, "Marais salants, pour 3 nuits")
end)

test.case("and by gamepad", function()
    for _, action in { "down", "up", "up", "right", "down", "down", "confirm", "confirm", "confirm" } do
        test.press(action)
    end
    test.expect(state.vars.score, 4)
end)
