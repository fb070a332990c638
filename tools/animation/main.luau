-- The game in the README's animation. It replaces the platformer template's main script.
const SPRITES = "art/sprites.png"

things.define("coin", "sprite", { image = SPRITES, clip = "coin", tags = "coin" })
things.define("plank", "mover", { image = SPRITES, clip = "lift", oneWay = true, hit = { w = 32, h = 10, y = -11 } })
things.new("map", { file = "cave.tmx" })
camera.teleport(928, 236)

local hen = things.new("hero", { image = SPRITES, x = 640, y = 200, hit = { w = 18, h = 24, y = 4 }, speed = 170 })
hen.touches = "coin"
things.new("coin", { x = 720, y = 204 })

local score = things.new("text", { layer = "hud", x = 90, y = 30, size = 24, text = "Coins: 0" })
state.vars.coins = 0
hen.touched:connect(function(coin: Thing)
    things.burst(16, { x = coin.x, y = coin.y, color = "#ffd43b", speed = 120, size = 6, shape = "square" })
    coin:destroy()
    state.vars.coins += 1
    score.text = `Coins: {state.vars.coins}`
end)
hen.hurt:once(function()
    things.new("text", { layer = "hud", x = 320, y = 120, size = 48, bold = true, text = "Game over" })
end)
time.ticked:connect(function()
    hen:play(hen.pose)
end)
