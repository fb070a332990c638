-- Topple, a physics puzzle about winding time back. This file has the title, the order of play and the ending.
local eggs = require("./eggs")
local levels = require("./levels")
local parts = require("./parts")
local playAccident = require("./accident")
local screens = require("@clew/screens")

-- Runs a scene in a scope that is cleared away behind a fade.
local function show(scene: (...any) -> (), ...: any)
    local scope = Scope.new()
    scope:spawn(scene, ...):wait()
    screen.fadeOut(0.4):wait()
    scope:close()
end

const HINT = "{action:click} begins, and {action:menu} pauses. Each room is saved as you reach it."

local function awaitTap()
    repeat
        wait()
    until input.pressed("click") or input.pressed("confirm")
end

-- A word in wooden blocks, which drop on to a shelf.
local function spell(word: string)
    parts.shelf(310 - #word * 27, 170, 330 + #word * 27, 170)
    for i = 1, #word do
        local block = parts.block(320 + (i - (#word + 1) / 2) * 52, 120 - i * 12, 44)
        block.rotation, block.bounce = (i % 3 - 1) * 2, 0.15
        things.new("text", { parent = block, text = word:sub(i, i), size = 32, bold = true, color = "#5a2c2c" })
    end
end

local function title()
    state.place = "title"
    parts.floor()
    spell("TOPPLE")
    parts.tower(70, parts.FLOOR, 3)
    parts.tower(570, parts.FLOOR, 2)
    eggs.nest(320, parts.FLOOR - 12)
    things.new("sprite", { image = "art/egg.png", x = 320, y = parts.FLOOR - 20 })
    things.new("label", { x = 320, y = 200, size = 16, text = "Six clockwork eggs are about to break." })
    things.new("label", { x = 320, y = 222, size = 16, text = "Let them. Then wind time back." })
    things.new("label", { x = 320, y = 338, size = 14, bold = true, rich = true, color = "#ffd866", text = HINT })
    awaitTap()
    sound.play("found")
    local weight = parts.weight(110, 130)
    weight.vx, weight.vy, weight.density = 700, -20, 60
    wait(1.2)
end

local function ending()
    state.place = "ending"
    screen.fadeIn(0.4)
    parts.floor()
    spell("CUCKOO")
    things.new("label", { x = 320, y = 200, size = 16, text = "Six eggs, and not one of them was ever broken." })
    things.new("label", { x = 320, y = 222, size = 16, text = "Only you remember otherwise." })
    for i = 1, #levels do
        local nest = eggs.nest(40 + i * 80, parts.FLOOR - 12)
        wait(0.35)
        eggs.hatch(nest.x, nest.y - 8).flipX = i > #levels / 2
        sound.play("cuckoo", { pitch = 2 ^ (({ 0, 2, 4, 5, 7, 12 })[i] / 12) })
    end
    things.new("label", {
        x = 320,
        y = 338,
        size = 14,
        bold = true,
        rich = true,
        color = "#ffd866",
        text = "{action:click} plays again",
    })
    awaitTap()
end

things.new("sprite", { image = "art/attic.png", x = 320, y = 180, depth = -10 })
screens.pause({ slots = 0, actions = { wind = "Wind back", confirm = "Stop or go" } })
sound.music("musicBox")

show(title)
while true do
    for number = profile.get("level", 1), #levels do
        show(playAccident, number)
        profile.set("level", number % #levels + 1)
    end
    show(ending)
end
