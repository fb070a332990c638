-- Events: one part of a game says that something has happened, and any number of others answer.
camera.follow(nil)
things.new("floor", { w = 19, h = 7 })
things.new("text", { y = -5.5, size = 0.9, bold = true, text = "Step on a colour" })

local chosen = Event.new()

-- The pads only announce. They know nothing of who is listening.
for i, color in { "#ff6b6b", "#fab005", "#4dabf7", "#9775fa" } do
    local pad = things.new("deco", { x = i * 4 - 10, y = 2, w = 2, h = 2, color = color })
    pad.touched:connect(function()
        chosen:fire(color, i)
    end)
end

-- `connect` answers every time, and gets what `fire` was given.
for x = -8, 8, 2 do
    local lamp = things.new("circle", { x = x, y = -2.2, radius = 0.6, color = "#b9a98a" })
    chosen:connect(function(color: string)
        wait(lamp:distanceTo(player) / 20) -- Each answer is a task of its own, so this holds up no other.
        lamp.color = color
    end)
end
chosen:connect(function(_color: string, number: number)
    sound.play("@blip", { pitch = 0.5 + number / 4 })
end)

-- `once` answers the first time only.
chosen:once(function()
    things.new("text", { y = 5.5, size = 0.6, text = "One event, and eleven listeners. This one has now left." })
end)
