-- Three lives: a handler of `hurt` decides whether a danger ends the level.
camera.follow(nil)
things.new("floor", { w = 19, h = 7 })
things.new("text", { y = 5.5, size = 0.6, text = "Each mistake costs a life, and puts you back at the start" })
things.new("goal", { x = 8 })

for i, x in { 3, 5.5 } do
    local saw = things.new("saw", { x = x, y = -2.5, w = 1.6, h = 1.6 })
    task.spawn(function()
        while true do
            saw:tween({ y = -saw.y }, 0.5 + i * 0.3, "sine", "inOut"):wait()
        end
    end)
end

local lives: { Thing } = {}
for i = 1, 3 do
    lives[i] = things.new("circle", { x = i * 1.6 - 3.2, y = -5.5, radius = 0.6, color = "#ff6b6b" })
end

player.hurt:connect(function()
    local lost = table.remove(lives)
    -- With none left nobody revives the cube, so the level begins again, and this script with it.
    if not lost or #lives == 0 then
        return
    end
    player:revive()
    player.x, player.y = 0, 0
    camera.shake(0.4)
    lost:tween({ alpha = 0.15, scaleX = 0.6, scaleY = 0.6 }, 0.3)
end)
