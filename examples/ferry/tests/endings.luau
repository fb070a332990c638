local rpg = require("@clew/rpg")
local test = require("@clew/test")

-- Reads on, and answers each question with the keys: with its choice of that number.
local function play(answers)
    wait(1.5)
    test.press("confirm")
    while not rpg.endingReached do
        wait(0.2)
        if rpg.message then
            wait(#rpg.message / 40 + 0.2)
            for _ = 2, if rpg.settled then table.remove(answers, 1) else 1 do
                test.press("down")
            end
            test.press("confirm")
        end
    end
    wait(1)
    test.expect(#answers, 0)
end

test.case("a closed heart sends the letters", function()
    play({ 1, 2 })
    test.expect(rpg.endingReached, "letters")
end)

-- `clew test --filter won --record FILE` keeps what this presses. tests/demo.input is a recording of that file.
test.case("the way ashore can be won with the whistle", function()
    play({ 3, 2, 2 })
    test.expect(rpg.endingReached, "ashore")
end)
