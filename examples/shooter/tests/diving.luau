local test = require("@clew/test")
local enemies = require("../enemies")

local function dive()
    test.press("confirm")
    wait(0.1)
    test.expect(state.place, "dive")
    return assert(things.find("ship"))
end

test.case("the arrows fire, and a jelly is worth 20", function()
    dive()
    local jelly = enemies.hatch("jelly", 200, 0)
    test.press("aimRight", 0.6)
    test.expect(jelly.alive, false)
    test.expect(state.vars.score, 20)
end)

test.case("the mouse aims", function()
    local ship = dive()
    test.point(0, 300)
    test.press("click", 0.1)
    test.near(ship.rotation, 90, 1)
end)

test.case("a brood bursts into five fry", function()
    dive()
    enemies.hurt(enemies.hatch("brood", 400, 0), 10)
    local fry = 0
    for _, enemy in things.all("enemy") do
        fry += if enemy.kind == "fry" then 1 else 0
    end
    test.expect(fry, 5)
end)

test.case("five pearls double the score", function()
    dive()
    for _ = 1, 5 do
        things.new("pearl", { x = 100, y = 0 })
    end
    wait(0.5)
    enemies.hurt(enemies.hatch("jelly", 400, 0), 2)
    test.expect(state.vars.score, 40)
end)

test.case("the reef holds the ship in", function()
    local ship = dive()
    test.press("up", 1.8)
    test.near(ship.y, -470, 8)
end)

test.case("a pause stops the ship and the waves", function()
    local ship = dive()
    test.press("right", 0.2)
    test.press("pause")
    wait()
    local x, count = ship.x, things.count("enemy")
    test.press("right", 3)
    test.expect(ship.x, x)
    test.expect(things.count("enemy"), count)
    test.press("pause")
    test.press("right", 0.5)
    test.expect(ship.x > x + 100)
end)

test.case("losing every life keeps the best score, and the next dive starts clean", function()
    local ship = dive()
    while state.place == "dive" do
        wait(1)
    end
    test.expect(state.vars.lives, 0)
    test.expect(state.vars.score > 0)
    test.expect(profile.get("best"), state.vars.score)
    dive()
    test.expect(ship.alive, false)
    test.expect(state.vars.score, 0)
    test.expect(state.vars.lives, 3)
    test.expect(state.vars.wave, 1)
end)
