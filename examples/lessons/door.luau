-- A button and a door: a script can wait for the player, and so read like the story that it tells.
camera.follow(nil)
things.new("floor", { w = 19, h = 7 })
local hint = things.new("text", { y = -5.5, size = 0.9, bold = true, text = "Something must open that door" })

things.new("block", { x = 5, y = -2.5, w = 1, h = 2 })
things.new("block", { x = 5, y = 2.5, w = 1, h = 2 })
local door = things.new("block", { x = 5, w = 0.6, h = 3, color = "#4dabf7" })
local button = things.new("deco", { x = -6, y = 2, w = 1.6, h = 1.6, color = "#4dabf7" })
things.new("goal", { x = 8 })

while true do
    button.touched:wait()
    button.alpha = 0.3
    sound.play("@door")
    door:tween({ y = -2.5, h = 2 }, 0.4):wait()

    for left = 3, 1, -1 do
        hint.text = `It closes in {left}`
        wait(1)
    end

    door:tween({ y = 0, h = 3 }, 0.4):wait()
    button.alpha = 1
    hint.text = "Once more, and quicker"
end
