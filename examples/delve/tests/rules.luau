local test = require("@clew/test")
local bolts = require("../bolts")
local enemies = require("../enemies")

const EDGES = { n = { 192, 2 }, e = { 383, 112 }, s = { 192, 222 }, w = { 1, 112 } }
local vars = state.vars

local function hero()
    return assert(things.find("hero1"))
end

local function travel(sides: string)
    for side in sides:gmatch(".") do
        hero():teleport(EDGES[side])
        wait(0.3)
    end
end

-- Starts a game, and goes through the rooms on those sides.
local function begin(sides: string?)
    wait()
    test.press("confirm")
    wait(0.3)
    travel(sides or "")
end

local function clear()
    for _, creature in things.all("creature") do
        creature:destroy()
    end
    wait(0.1)
end

local function put(x: number, y: number, player: number?)
    assert(things.find(`hero{player or 1}`)):teleport(x * 16 + 8, y * 16 + 8)
end

local function slay(victim)
    vars.health[victim.data.player] = 1
    bolts.fire(victim, 0, 0, "red")
    wait(0.3)
end

test.case("rubble stops a hero until it is struck, and stays broken", function()
    begin()
    clear()
    test.press("right", 2)
    test.near(hero().x, 13 * 16 - 5, 1)
    test.press("attack")
    wait(0.4)
    travel("ew")
    test.expect(state.place, "Mouth")
    test.expect(assert(things.find("room")):isSolid(13, 6), false)
    test.expect(assert(things.find("room")):isSolid(14, 6), true)
end)

test.case("a slime that has noticed a hero comes round a pillar of rock and bites", function()
    begin("e")
    clear()
    put(6, 4.5)
    enemies.rouse(things.new("slime", { x = 11.5 * 16, y = 80, data = { isAlert = true } }))
    wait(4.5)
    test.expect(vars.health[1] < 8)
end)

test.case("a slime does not notice a hero through rubble", function()
    begin()
    put(12, 6)
    local slime = things.all("enemy")[1]
    wait(2)
    test.expect(not slime.data.isAlert)
    put(16, 6)
    wait(0.3)
    test.expect(slime.data.isAlert)
end)

test.case("a bolt hurts a hero who stands, and not one who dashes", function()
    begin()
    test.press("right", 0.05)
    bolts.fire({ x = hero().x + 30, y = hero().y }, 180, 100, "red")
    test.press("dash")
    wait(0.5)
    test.expect(vars.health[1], 8)
    bolts.fire({ x = hero().x + 30, y = hero().y }, 180, 100, "red")
    wait(0.5)
    test.expect(vars.health[1], 7)
end)

test.case("a sword sends bolts back at the spitter on its island", function()
    begin("en")
    for _, creature in things.all("creature") do
        if creature.kind == "bat" then
            creature:destroy()
        end
    end
    put(11, 9)
    local spitter = things.all("creature")[1]
    for _ = 1, 600 do
        if things.nearest(hero(), "danger", 28) then
            test.press("attack")
        end
        wait()
    end
    test.expect(spitter.alive, false)
end)

test.case("gates hold the heroes in until the fight is over", function()
    begin("e")
    test.press("left", 0.6)
    test.expect(state.place, "Nest")
    clear()
    put(2, 6.5)
    test.press("left", 1)
    test.expect(state.place, "Mouth")
    travel("e")
    test.expect(things.count("enemy"), 0)
end)

test.case("a crate becomes a raft, and leaving the room takes that back", function()
    begin("ene")
    put(9, 7)
    test.press("right", 1.5)
    test.expect(things.count("crate"), 2)
    test.near(hero().x, 13 * 16 - 5, 1)
    travel("we")
    test.expect(things.count("crate"), 3)
    test.expect(assert(things.find("room")):isSolid(12, 7))
end)

test.case("a crate can be pushed out of the door", function()
    begin("ene")
    things.all("crate")[1]:teleport(24, 112)
    test.press("left", 1.5)
    test.expect(state.place, "Crossing")
end)

test.case("a brazier burns out", function()
    begin("enw")
    clear()
    put(17, 2)
    test.press("attack")
    wait(10)
    test.expect(things.count("burning"), 1)
    wait(1.5)
    test.expect(things.count("burning"), 0)
    test.expect(state.flags.ChapelSolved, nil)
end)

test.case("the north door wants both keys", function()
    begin("en")
    clear()
    put(11, 3)
    vars.keys = 1
    test.press("up", 1)
    test.expect(state.place, "Crossing")
    test.expect(vars.keys, 1)
    vars.keys = 2
    test.press("up", 3.5)
    test.expect(state.place, "Guardroom")
    test.expect(vars.keys, 0)
end)

test.case("a cracked wall hides a heart, which is there once", function()
    begin("e")
    clear()
    put(21, 7)
    test.down("attack")
    test.press("right", 1.2)
    test.up("attack")
    test.expect(state.place, "Grotto")
    put(13, 6)
    wait(0.1)
    travel("we")
    put(13, 6)
    wait(0.1)
    test.expect(vars.maxHealth, 10)
end)

test.case("the Warden's armour turns a sword until it has run into a wall", function()
    begin("enne")
    local warden = assert(things.find("warden"))
    hero().data.safeUntil = math.huge
    local function strike()
        for _, bolt in things.all("bolt") do
            bolt:destroy()
        end
        hero():teleport(warden.x + (if warden.x > 192 then -22 else 22), warden.y)
        hero().data.facing = hero():angleTo(warden)
        test.press("attack", 0.2)
        wait(0.4)
    end
    wait(2)
    strike()
    test.expect(state.flags.knowsArmor)
    test.expect(warden.data.health, 24)
    while warden.clip ~= "dazed" do
        wait()
    end
    strike()
    test.expect(warden.data.health, 23)
end)

test.case("a hero who falls tries the room again, healed", function()
    begin("e")
    clear()
    local first = hero()
    put(12, 6)
    slay(first)
    wait(2.5)
    test.expect(first.alive, false)
    test.expect({ state.place, vars.deaths, vars.health[1], time.scale, hero().x }, { "Nest", 1, 8, 1, 40 })
end)

test.case("a second gamepad drops in, moves its own hero, and raises a fallen partner", function()
    begin()
    test.press("attack")
    test.down("attack", 2)
    wait(0.1)
    local first, second = hero(), assert(things.find("hero2"))
    local x = first.x
    test.down("right", 2)
    wait(1)
    test.up("right", 2)
    test.expect(first.x, x)
    test.expect(second.x > x + 40)

    slay(first)
    wait(2)
    test.expect(first:is("fallen"))
    second:teleport(first)
    wait(0.1)
    test.expect({ first:is("hero"), vars.health[1], vars.deaths }, { true, 2, 0 })
end)

test.case("the ending leads back to the title", function()
    begin()
    state.flags.won = true
    wait(4)
    test.expect(state.place, "ending")
    test.press("confirm")
    wait(1)
    test.expect({ state.place, state.flags.won }, { "title" })
end)
