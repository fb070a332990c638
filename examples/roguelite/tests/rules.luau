local test = require("@clew/test")
local enemies = require("../enemies")
local hazards = require("../hazards")
local levels = require("../level")
local pickups = require("../pickups")
local run = require("../run")
local upgrades = require("../upgrades")

-- Starts a run with those upgrades on a bare floor, far above the level.
local function arena(...)
    local bought = {}
    for _, id in { ... } do
        bought[id] = true
    end
    profile.set("bought", bought)
    local now = run.begin("arena")
    stages.go("play")
    wait(0.5)
    local hen = things.all("player")[1]
    things.new("mover", { y = -1000 + 26, w = 2000, h = 20, solid = true })
    things.new("mover", { x = 300, y = -1000, w = 20, h = 200, solid = true })
    hen:teleport(0, -1000)
    hen.flipX, camera.bounds = false, nil
    camera.teleport(hen)
    wait(0.1)
    return hen, now
end

local function grant(power, hen)
    pickups.placePower(power, hen.x, hen.y)
    wait(0.1)
    test.expect(state.vars.run.power, power)
end

local function sting(hen)
    things.new("rect", { x = hen.x, y = hen.y, tags = "danger", life = 0.05 })
    wait(0.3)
end

local function choose(...)
    for _, action in { ... } do
        test.press(action)
        wait(0.05)
    end
end

test.case("each enemy is stunned by an egg, recovers, and is a danger again", function()
    local hen = arena()
    for _, species in { "patroller", "jumper", "flyer", "chaser", "sprinter" } do
        local enemy = enemies.hatch(species, 120, hen.y + (if species == "flyer" then 4 else 0))
        test.press("throw")
        wait(0.5)
        test.expect(`{species} {enemy.data.state} {enemy:is("danger")}`, `{species} stunned false`)
        wait(3)
        test.expect(`{enemy.data.state} {enemy:is("danger")}`, "recovering false")
        wait(0.6)
        test.expect(`{enemy.data.state} {enemy:is("danger")}`, "active true")
        enemy:destroy()
    end
end)

test.case("nothing stirs until the hen does", function()
    local now = run.begin("arena")
    stages.go("play")
    wait(2)
    test.expect(now.time, 0)
    test.press("jump", 0.2)
    test.near(now.time, 0.2, 0.05)
end)

test.case("an enemy pays for its first stun alone", function()
    local hen, now = arena()
    local bat = enemies.hatch("flyer", 200, hen.y - 100)
    for _ = 1, 2 do
        enemies.stun(bat)
        wait(3.3)
    end
    test.expect(`{now.stunned} {now.score}`, "2 25")
end)

test.case("a run that ends is in the purse, the statistics and the high scores", function()
    local hen, now = arena()
    things.new("coin", { x = hen.x, y = hen.y })
    sting(hen)
    wait(1.5)
    test.expect(`{profile.get("purse")} {profile.get("coins_collected")} {profile.get("deaths")}`, "5 1 1")
    local best = profile.get("high_scores")[1]
    test.expect(`{best.score} {best.level} {best.seed} {best.date}`, `{now.score} 1 arena 1970-01-01`)
end)

for kind, offset in
    { spikes = { 0, 0 }, saw = { 0, 0 }, turret = { 100, 0 }, laser = { 0, -64 } } :: { [string]: { number } }
do
    test.case(`the hazard "{kind}" takes a heart`, function()
        local hen, now = arena()
        local map = things.new("map", { file = "roots" })
        hazards[kind].make({ x = hen.x + offset[1], y = hen.y + offset[2], map = map, dice = random.new(1), level = 4 })
        wait(4)
        test.expect(now.hp, 0)
    end)
end

test.case("a crumbling platform lets her down", function()
    local hen = arena()
    local floor = hen.y
    hazards.crumble.make({ x = hen.x, y = floor - 64 } :: any)
    hen:teleport(hen.x, floor - 100)
    wait(0.4)
    test.expect(hen.y, floor - 96)
    wait(0.8)
    test.expect(hen.y, floor)
end)

test.case("three eggs recharge one by one", function()
    local _, now = arena()
    choose("throw", "throw", "throw", "throw")
    test.expect(table.find(now.cooldowns, 0), nil)
    wait(1.75)
    test.expect(now.cooldowns[1] == 0 and now.cooldowns[3] > 0)
end)

test.case("eggs can come back off a wall, and burst", function()
    local hen = arena("rubber_eggs", "devilled_eggs", "strong_wing")
    local behind, above = enemies.hatch("patroller", -150, hen.y), enemies.hatch("flyer", -150, hen.y - 40)
    grant("clock", hen)
    test.press("throw")
    wait(1.5)
    test.expect(`{behind.data.state} {above.data.state}`, "stunned stunned")
end)

test.case("a shield, a heart and the second chance each take one hit", function()
    local hen, now = arena("thick_down", "wishbone")
    grant("shield", hen)
    for _, hp in { 2, 1, 1, 0 } do
        sting(hen)
        test.expect(now.hp, hp)
        wait(3.3)
    end
    test.expect(stages.current, "over")
end)

test.case("the other powers", function()
    local hen, now = arena()
    grant("ghost", hen)
    sting(hen)
    test.expect(now.hp, 1)
    grant("coffee", hen)
    test.near(hen.speed, 405)
    grant("infinity", hen)
    choose("throw", "throw", "throw", "throw")
    test.expect(now.cooldowns[1], 0)
    grant("clock", hen)
    local beetle = enemies.hatch("patroller", -200, hen.y)
    wait(0.1)
    test.near(beetle.patrol, 35)
    beetle:destroy()
    grant("magnet", hen)
    things.new("coin", { x = 120, y = hen.y - 60 })
    wait(0.5)
    test.expect(now.coins, 1)
    wait(20)
    test.expect(now.power, nil)
end)

test.case("a combo multiplies the score, and runs out", function()
    local hen, now = arena("show_off", "nest_egg")
    for _ = 1, 3 do
        things.new("coin", { x = hen.x, y = hen.y })
        wait(0.2)
    end
    test.expect(`{now.score} {now.combo} {now.pay}`, "90 3 22.5")
    wait(3)
    test.expect(now.combo, 0)
end)

test.case("the door stays shut while a coin is left", function()
    local hen, now = arena()
    hen:teleport(things.all("goal")[1])
    wait(0.1)
    test.expect(now.level, 1)
end)

test.case("a level in ten has a power-up", function()
    stages.go("shop")
    wait(0.5)
    local made = levels.build("powers", 1)
    made.spawns.walker, made.spawns.flier = {}, {}
    for _ = 1, 2000 do
        levels.populate(made, 1)
    end
    test.near(things.count("powerup"), 200, 40)
end)

test.case("a seed is the same level whatever its case, its spacing and the upgrades", function()
    local function coinsOf(seed, bought)
        profile.set("bought", bought)
        run.begin(seed)
        stages.go("play")
        wait(0.5)
        local places = ""
        for _, each in things.all("coin, goal") do
            places ..= `{each.x},{each.y} `
        end
        return places
    end
    test.expect(coinsOf(" Tyúk  *húsleves* ", {}), coinsOf("tyúk *húsleves*", { flutter = true }))
    test.expect(coinsOf("one", {}) ~= coinsOf("two", {}))
end)

test.case("the shop has every effect, category and kind of unlock", function()
    local seen, count = {}, 0
    for _, upgrade in data.upgrade do
        seen[upgrade.category], seen[if upgrade.unlock then upgrade.unlock[1].type else "free"] = true, true
        for _, effect in upgrade.effect or {} do
            seen[effect.type] = true
        end
    end
    for _ in seen do
        count += 1
    end
    test.expect(count, 5 + 6 + 15)
end)

test.case("an upgrade must be unlocked and paid for, and can be switched off", function()
    local flutter = data.upgrade.flutter
    profile.set("purse", flutter.price)
    test.expect(upgrades.choose(flutter), false)
    profile.set("level_reached", 4)
    test.expect(upgrades.choose(flutter))
    test.expect(upgrades.choose(data.upgrade.light_boots), false)
    test.expect(run.begin().stats.enable_double_jump, 1)
    test.expect(upgrades.choose(flutter))
    test.expect(run.begin().stats.enable_double_jump, 0)
    test.expect(profile.get("purse"), 0)
end)

test.case("a suspended run goes on where it was, once", function()
    local hen = arena()
    test.press("right", 0.3)
    choose("menu")
    local x = hen.x
    choose("down", "down", "confirm")
    wait(0.3)
    test.expect(state.place, "title")
    choose("confirm")
    wait(0.3)
    test.expect(stages.current, "pause")
    test.expect(things.all("player")[1].x, x)
    test.expect(#game.slots, 0)
    choose("confirm")
    test.expect(stages.current, "play")
end)

test.case("a second suspended run leaves the first", function()
    for _, coins in { 11, 22 } do
        arena()
        state.vars.run.coins = coins
        choose("menu", "down", "down", "confirm")
        wait(0.3)
    end
    test.expect(#game.slots, 2)
    choose("confirm")
    wait(0.3)
    local first = state.vars.run.coins
    game.restart()
    wait(0.3)
    choose("confirm")
    wait(0.3)
    test.expect(first + state.vars.run.coins, 33)
    test.expect(#game.slots, 0)
end)

test.case("erasing progress leaves nothing", function()
    profile.set("purse", 99)
    achievements.earn("first")
    wait(0.1)
    choose("up", "up", "confirm", "up", "confirm", "down", "confirm")
    wait(0.1)
    test.expect(profile.get("purse"), nil)
    test.expect(achievements.has("first"), false)
end)
