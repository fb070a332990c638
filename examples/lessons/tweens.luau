-- Tweens: say where a number should end up and how long it may take, and it glides there by itself.
-- These saws all cross in the same time. Only their easing, the shape of the glide, is different.
camera.follow(nil)
camera.teleport(10, 0)
things.new("floor", { x = 10, w = 23, h = 9 })
things.new("goal", { x = 20, w = 1.6, h = 1.6 })

for i, easing in { "linear", "sine", "quart", "back", "bounce" } :: { Easing } do
    local x = 1 + i * 3
    things.new("deco", { x = x, w = 0.3, h = 7 })
    local name = things.new("text", { x = x, y = -5.7, size = 0.7, bold = true, text = easing })
    local saw = things.new("saw", { x = x, y = -3.5, w = 1.4, h = 1.4 })

    task.spawn(function()
        while true do
            -- The script goes straight on after starting a tween, so these two run together. Colours glide too.
            name.color = "#ffd43b"
            name:tween({ color = "white" }, 1)

            -- :wait() holds the script until the tween has ended.
            saw:tween({ y = -saw.y }, 1.6, easing, "out"):wait()
            wait(0.4)
        end
    end)
end
