-- Plays by clicks, as a player would.
local scene = require("@clew/scene3d")
local test = require("@clew/test")

local pilot = {}

function pilot.begin()
    test.press("confirm")
    wait(1.4)
end

function pilot.go(x, y)
    local fox = assert(things.find("fox"))
    test.click(camera3d.toScreen(x, y, scene.heightAt(x, y) :: number))
    repeat
        wait()
    until not fox.walking and fox.clip ~= "cheer" and fox.clip ~= "tumble"
end

-- Until a column of the causeway has sunk and come up again.
function pilot.awaitTide(column, row)
    local causeway = assert(things.find("causeway"))
    for _, isUp in { false, true } do
        while (causeway:level(column, row) == 0) ~= isUp do
            wait()
        end
    end
end

function pilot.hop(column, row)
    local x, y = assert(things.find("causeway")):cellCenter(column, row)
    pilot.go(x, y)
end

-- Goes on trying for a place that the crabs guard.
function pilot.dodge(x, y)
    local fox = assert(things.find("fox"))
    while fox:distanceTo(x, y) > 0.7 do
        local function isClear()
            for _, crab in things.all("crab") do
                if math.abs(crab.x - x) < 0.95 then
                    return false
                end
            end
            return true
        end
        for _ = 1, 200 do
            if isClear() then
                break
            end
            wait()
        end
        pilot.go(x, y)
    end
end

function pilot.win()
    pilot.begin()
    pilot.go(6.5, 10)
    pilot.go(3.5, 8.5)
    pilot.go(2.5, 10.2)
    pilot.go(2.5, 11.4)
    pilot.dodge(2.5, 14.4)
    pilot.go(2.5, 11.4)
    pilot.go(7.5, 10.4)
    pilot.go(10.5, 11.4)
    pilot.dodge(10.5, 14.4)
    pilot.go(11.5, 10.4)
    pilot.go(13.4, 8.6)
    pilot.hop(0, 3)
    pilot.hop(1, 3)
    pilot.awaitTide(2, 3)
    pilot.hop(4, 2)
    pilot.hop(8, 1)
    pilot.hop(4, 4)
    pilot.hop(4, 5)
    pilot.awaitTide(6, 6)
    pilot.hop(8, 7)
    pilot.hop(7, 6)
    pilot.awaitTide(6, 6)
    pilot.hop(4, 4)
    pilot.hop(3, 3)
    pilot.awaitTide(2, 3)
    pilot.hop(0, 3)
    pilot.go(12.5, 8.5)
    pilot.go(7.5, 5.5)
    pilot.go(7, 2)
    pilot.go(5.4, -1)
    test.press("turnLeft", 0.7)
    pilot.go(4, -2.6)
    test.press("turnRight", 0.7)
    pilot.go(7, -2.8)
end

return pilot
