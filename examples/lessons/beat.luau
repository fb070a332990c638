-- The beat: a level has a tempo, and anything can keep time with it.
camera.follow(nil)
things.new("floor", { w = 19, h = 7 })
things.new("text", { y = -5.5, size = 0.9, bold = true, text = "Four lamps, and four beats to a bar" })
local bars = things.new("text", { y = 5.5, size = 0.6, text = "" })

local lamps = {}
for i, color in { "#ff6b6b", "#fab005", "#4dabf7", "#9775fa" } do
    lamps[i] = things.new("circle", { x = i * 4 - 10, y = -1.8, radius = 1, color = color, alpha = 0.3 })
end

-- Beats count from 0, so the remainder says where in its bar a beat falls.
level.beat:connect(function(beat: number)
    local lamp = lamps[beat % 4 + 1]
    lamp.alpha, lamp.scaleX, lamp.scaleY = 1, 1.25, 1.25
    lamp:tween({ alpha = 0.3, scaleX = 1, scaleY = 1 }, 0.9)

    local isFirst = beat % 4 == 0
    sound.play("@blip", { pitch = if isFirst then 1.5 else 1, volume = 0.4 })
    if isFirst then
        bars.text = `Bar {beat // 4 + 1}`
        camera.pulse(0.2)
    end
end)
