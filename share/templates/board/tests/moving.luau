-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

local function click(column, row)
    local x, y = state.vars.board:cellCenter(column, row)
    test.click(x * 120, y * 104)
end

test.case("a wood takes two moves, and the red side comes nearer", function()
    local board = state.vars.board
    click(0, 2)
    click(1, 2)
    test.expect(board:unitAt(1, 2).moves, 1)
    test.press("confirm")
    test.expect(board:unitsOf("red")[1].x < 10)
end)
