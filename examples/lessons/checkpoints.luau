-- Checkpoints: a fail takes the whole game back, with its things, its variables and its waiting scripts.
-- Nothing here mends the bridge or winds the count back. The checkpoint does both.
camera.follow(nil)
camera.teleport(10, 0)
things.new("floor", { x = 10, w = 3, h = 5 })
things.new("floor", { x = 20, w = 3, h = 3 })
things.new("goal", { x = 20, w = 1.6, h = 1.6 })

local broken = 0
local sign = things.new("text", { x = 10, y = -5, size = 0.9, bold = true })

for _, x in { 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15, 16, 17, 18 } do
    local plank = things.new("floor", { x = x, h = 2, color = if x % 2 == 0 then "#d9a066" else "#c68b52" })
    plank.touched:once(function()
        plank:tween({ alpha = 0.2 }, 0.6, "quad", "in"):wait()
        plank:destroy()
        broken += 1
    end)
end

-- It is in the middle of the island, so that the moment that is kept is a safe one.
local pad = things.new("deco", { x = 10, w = 0.8, h = 4, color = "#ff922b" })
pad.touched:once(function()
    pad.color = "#51cf66"
    things.new("text", { x = 10, y = 4.5, size = 0.6, text = "Kept. Now fall off the second bridge." })
    sound.play("@powerup")
    level.checkpoint()
end)

-- game.tries is one of the few things that a checkpoint leaves alone.
time.ticked:connect(function()
    sign.text = `Try {game.tries}, with {broken} planks gone`
end)
