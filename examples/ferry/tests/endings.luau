local novel = require("@clew/novel")
local test = require("@clew/test")

-- Reads to the title screen, and gives each question the answer of the next number.
local function play(answers: { number }, turn: () -> (), answer: (number) -> ())
    local tries = game.tries
    while game.tries == tries do
        local page = novel.page()
        wait(if page then #i18n.text(page.text or "") / 40 + 0.3 else 0.2)
        if page and page.asks then
            answer(table.remove(answers, 1) :: number)
        elseif page or ui.find("ending") then
            turn()
        end
    end
    test.expect(#answers, 0)
end

local function playByKeys(answers)
    local function confirm()
        test.press("confirm")
    end
    wait(1.5)
    confirm()
    play(answers, confirm, function(number)
        for _ = 2, number do
            test.press("down")
        end
        confirm()
    end)
end

test.case("a closed heart sends the letters, by the mouse alone", function()
    wait(0.5)
    local first = assert(ui.find("screen")).shownRows[1].box
    test.click(first.x + first.w / 2, first.y + first.h / 2)
    play({ 1, 2 }, function()
        test.click(640, 300)
    end, function(number)
        local page = assert(ui.find("page"))
        test.click(640, page.box.y + page.box.h - 49 - 39 * (#page.choices - number))
    end)
    test.expect({ novel.hasFound("Letters"), novel.hasFound("Ashore") }, { true, false })
end)

-- `clew test --filter won --record FILE` keeps what this presses. tests/demo.input is a recording of that file.
test.case("the way ashore can be won with the whistle, by keys alone", function()
    playByKeys({ 3, 2, 2 })
    test.expect({ novel.hasFound("Letters"), novel.hasFound("Ashore") }, { false, true })
end)
