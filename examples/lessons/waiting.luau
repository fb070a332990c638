-- Waiting: a script can stop in the middle and go on later, so a rule that takes time reads from top to bottom.
camera.follow(nil)
camera.teleport(9, 0)
things.new("floor", { x = 9, w = 21, h = 3 })
things.new("goal", { x = 18, w = 1.6, h = 1.6 })
player.speed = 4

local lamp = things.new("circle", { x = 9, y = -4, radius = 1.3 })
local sign = things.new("text", { x = 9, y = 3.8, size = 1.2, bold = true })

local function show(text: string, color: string, pitch: number)
    sign.text, lamp.color = text, color
    sound.play("@blip", { pitch = pitch })
end

while true do
    show("Walk", "#51cf66", 1.5)
    wait(1.2) -- Seconds. The rest of the game goes on meanwhile.
    show("Careful...", "#fcc419", 1)
    wait(0.6)
    show("Freeze!", "#ff6b6b", 0.5)

    local x, y = player.x, player.y
    for _ = 1, 60 do
        wait() -- With no number, one tick: a sixtieth of a second.
        if player:distanceTo(x, y) > 0.3 then
            sign.text = "You moved"
            player.speed = 0
            wait(0.8)
            level.fail()
        end
    end
end
