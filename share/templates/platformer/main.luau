-- Open cave.tmx in Tiled. Each of its objects becomes the template that its class names.
const SPRITES = "art/sprites.png"

things.define("hen", "hero", { image = SPRITES, hit = { w = 18, h = 24, y = 4 }, touches = "coin, goal", depth = 1 })
things.define("coin", "sprite", { image = SPRITES, clip = "coin", tags = "coin", hit = { w = 20, h = 20 } })
things.define("cup", "sprite", { image = SPRITES, clip = "cup", tags = "goal" })
things.define("beetle", "body", {
    image = SPRITES,
    clip = "beetle",
    tags = "danger, beetle",
    hit = { w = 22, h = 16, y = 8 },
    patrol = 50,
})
things.define("saw", "mover", { image = SPRITES, clip = "saw", tags = "danger", hit = 11 })
things.define("lift", "mover", { image = SPRITES, clip = "lift", oneWay = true, hit = { w = 32, h = 10, y = -11 } })

local map = things.new("map", { file = "cave.tmx" })
local hen = assert(things.find("hen"))
camera.bounds = map.bounds
camera.teleport(hen)
camera.follow(hen, 0.15)

state.vars.coins = 0
local total = things.count("coin")
local counter = ui.label({ x = 12, y = 8, text = `0 of {total} coins`, shadow = true })

hen.touched:connect(function(thing: Thing)
    if thing:is("coin") then
        thing:destroy()
        state.vars.coins += 1
        counter.text = `{state.vars.coins} of {total} coins`
        sound.play("@coin")
    elseif state.vars.coins == total and hen.controlled then
        state.flags.won, hen.controlled = true, false
        sound.play("@win")
        ui.say("You found every coin!")
        game.restart()
    end
end)

hen.hurt:connect(function(by: Thing?)
    -- Landing on a beetle squashes it.
    if by and by:is("beetle") and hen.vy > 0 then
        things.burst(12, { x = by.x, y = by.y, color = "#e5453f", speed = 160, size = 6, shape = "square" })
        by:destroy()
        hen.vy = -350
        sound.play("@hit")
    else
        sound.play("@hurt")
        game.restart()
    end
end)

hen.jumped:connect(function()
    sound.play("@jump", 0.5)
end)

time.ticked:connect(function()
    hen:play(hen.pose)
end)
