-- `clew test` runs each case in a new game, with no window.
local test = require("@clew/test")

test.case("there is a way over the floors from the start to the goal", function()
    local reached, edge = {}, { things.find("start") }
    while #edge > 0 do
        for _, floor in assert(table.remove(edge)):overlapping("floor") do
            if not reached[floor] then
                reached[floor] = true
                table.insert(edge, floor)
            end
        end
    end
    test.expect(reached[assert(things.find("goal")):overlapping("floor")[1]], true)
end)

test.case("the try fails when the time is up", function()
    level.failed:wait()
    test.expect(math.round(time.now), 30)
end)
