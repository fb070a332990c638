-- Plays with the buttons alone. demo.input is a recording of what `clew test --filter pilot --record FILE` writes.
-- The pilot does not dodge, so most seeds kill it sooner than this one does.
local test = require("@clew/test")

const SEED = "cluck"
const BUTTONS = { "left", "right", "up", "down", "jump", "dash" }
local held = 0

local function hold(buttons)
    for i, action in BUTTONS do
        local bit = 2 ^ (i - 1)
        if bit32.btest(bit32.bxor(buttons, held), bit) then
            test.tilt(action, if bit32.btest(buttons, bit) then 1 else 0)
        end
    end
    held = buttons
end

local function choose(...)
    for _, action in { ... } do
        test.press(action)
        wait(0.25)
    end
end

local function isThreatened(hen: Thing)
    for _, enemy in things.inRect(hen.x + (if hen.flipX then -170 else 0), hen.y, 170, 12, "enemy") do
        if enemy.data.state ~= "stunned" then
            return true
        end
    end
    return false
end

-- Follows the search's route, and looks for another whenever a stun has held the game up.
local function playLevel(throws)
    local now = state.vars.run
    while now.coinsLeft == 0 do
        wait()
    end
    wait(0.3)
    local hen = things.all("player")[1]
    while hen.controlled do
        hold(0)
        repeat
            wait(0.05)
        until not hen.alive or hen.vx == 0 and hen.vy == 0 or not hen.controlled
        local stunned, thrown = now.stunned, -1
        for _, buttons in if hen.controlled then hen:search().inputs else {} do
            hold(buttons)
            if throws and time.now > thrown + 0.3 and isThreatened(hen) then
                thrown = time.now
                task.spawn(test.press, "throw")
            end
            wait()
            if now.stunned > stunned or not hen.controlled then
                break
            end
        end
    end
    hold(0)
    wait(if now.hp > 0 then 1 else 1.4)
end

test.case("the pilot goes through three levels, dies, and buys an upgrade", function()
    wait(1)
    choose("down", "confirm")
    test.type(SEED .. "\n")
    wait(0.1)
    for level = 1, 3 do
        playLevel(true)
        test.expect(state.vars.run.level, level + 1)
    end
    playLevel(false)
    test.expect(stages.current, "over")
    test.expect(profile.get("deaths"), 1)

    local purse = profile.get("purse")
    choose("down", "down", "confirm")
    wait(0.5)
    choose("confirm")
    test.expect(profile.get("purse"), purse - data.upgrade.light_boots.price)
    choose("menu")
    wait(0.5)
    choose("confirm")
    wait(0.5)
    test.near(things.all("player")[1].speed, 330)
end)
