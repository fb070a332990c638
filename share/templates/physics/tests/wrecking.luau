-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

local function topOfStack()
    local top = math.huge
    for _, crate in things.all("crate") do
        top = math.min(top, crate.y)
    end
    return top
end

test.case("the stack stands by itself", function()
    wait(3)
    test.near(topOfStack(), 213, 1)
end)

test.case("the ball follows a drag, and knocks the stack down", function()
    local ball = assert(things.find("ball"))
    test.point(ball)
    test.down("click")
    wait(0.1)
    test.point(50, 120)
    wait(1)
    test.near(ball:distanceTo(50, 120), 0, 5)
    test.up("click")
    wait(4)
    test.expect(topOfStack() > 250)
end)
