local test = require("@clew/test")
local computer = require("../computer")
local view = require("../view")
local war = require("../war")

local vars = state.vars

local function settle()
    repeat
        wait(0.1)
    until vars.listening or vars.winner
end

local function click(cell)
    test.click(view.place(cell))
    settle()
end

local function begin()
    wait(1)
    repeat
        test.press("confirm")
        wait(0.5)
    until state.flags.briefed
    settle()
end

test.case("a recruit is paid for, and cannot move until the next turn", function()
    begin()
    test.press("recruit1")
    local recruit = vars.board:unitsOf("blue")[2]
    test.expect(vars.board:side("blue").gold, 66)
    click(recruit)
    click({ x = 3, y = 4 })
    test.expect(vars.board:unitAt(3, 4), nil)
end)

test.case("a spearman cannot answer a bow", function()
    begin()
    local archer = vars.board:spawn({ type = "Archer", side = "blue", x = 4, y = 4 })
    local dealt, taken =
        war.forecast(archer, archer, vars.board:spawn({ type = "Spearman", side = "red", x = 5, y = 4 }))
    test.expect(dealt.weapon.name, "bow")
    test.expect(taken.strikes, 0)
end)

-- `clew test --filter won --record FILE` keeps what this clicks. tests/demo.input is a recording of that file.
test.case("the ford can be won", function()
    begin()
    while not war.isOver() do
        for _, unit in vars.board:unitsOf("blue") do
            local order = not war.isOver() and computer.order(unit)
            if order and (order.target or vars.board:distance(unit, order.to) > 0) then
                click(unit)
                click(order.target or order.to)
            end
        end
        while not war.isOver() and computer.recruit(vars.board.current) do
            test.press(`recruit{computer.recruit(vars.board.current)}`)
        end
        test.press("endTurn")
        settle()
    end
    wait(1)
    test.expect(vars.winner, "blue")
end)
