-- Small sprites that a script moves, or their velocities, or tweens. The peers beside this folder have the same scenes.
local frames, scene, count = ...
frames, scene, count = tonumber(frames) or 240, scene or "scripted", tonumber(count) or 20000

local seed = 1
local function roll(limit: number): number
    seed = seed * 16807 % 2147483647
    return seed / 2147483647 * limit
end

local sprites, speedsX, speedsY = {}, {}, {}
for i = 1, count do
    local sprite = things.new("sprite", { image = "dot.png", x = 40 + roll(1200), y = 40 + roll(640) })
    sprites[i] = sprite
    if scene == "scripted" then
        speedsX[i], speedsY[i] = roll(120) - 60, roll(120) - 60
        continue
    end
    sprite.color = Color.new(roll(255), roll(255), roll(255))
    sprite.addColor = Color.new(i % 64, i % 32, i % 16)
    if scene == "velocity" then
        sprite.vx, sprite.vy = roll(20) - 10, roll(20) - 10
    else
        sprite:tween({ x = 40 + roll(1200), y = 40 + roll(640) }, 10 + i % 10, "quad", "out")
    end
end

local function bounce()
    for i, sprite in sprites do
        local vx, vy = speedsX[i], speedsY[i]
        local x, y = sprite.x + vx / 60, sprite.y + vy / 60
        if x < 4 or x > 1276 then
            speedsX[i] = -vx
        end
        if y < 4 or y > 716 then
            speedsY[i] = -vy
        end
        sprite.x, sprite.y = x, y
    end
end

for _ = 1, frames do
    wait()
    if scene == "scripted" then
        bounce()
    end
end
local sum = 0
for _, sprite in sprites do
    sum += sprite.x + sprite.y
end
print(string.format("%.2f", sum))
