local novel = require("@clew/novel")
local test = require("@clew/test")

local function readUntil(isThere)
    while not isThere() do
        test.press("confirm")
        wait(0.1)
    end
end

test.case("the reader gives a name and goes aboard", function()
    readUntil(function()
        return ui.find("answered")
    end)
    test.type("Robin\n")
    readUntil(function()
        return state.place == "Aboard" and novel.page()
    end)
    test.expect(i18n.text(assert(novel.page()).text or ""), "Hold on to something, Robin!")
    readUntil(function()
        return novel.hasFound("Aboard")
    end)
end)
