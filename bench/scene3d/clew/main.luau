-- 10,000 boxes that a script moves and turns. babylon.js, beside this folder, has the same scene.
local scene = require("@clew/scene3d")

scene.shadows, scene.antialias = false, false
camera3d.pitch, camera3d.distance = 60, 190

local seed = 1
local function roll(limit: number): number
    seed = seed * 16807 % 2147483647
    return seed / 2147483647 * limit
end

local boxes, speedsX, speedsY = {}, {}, {}
for i = 1, 10000 do
    boxes[i] = things.new("box", { x = roll(100) - 50, y = roll(100) - 50, color = Color.new(i % 256, 128, 200) })
    speedsX[i], speedsY[i] = roll(8) - 4, roll(8) - 4
end

for _ = 1, 60 do
    wait()
    for i, box in boxes do
        local vx, vy = speedsX[i], speedsY[i]
        local x, y = box.x + vx / 60, box.y + vy / 60
        if x < -50 or x > 50 then
            speedsX[i] = -vx
        end
        if y < -50 or y > 50 then
            speedsY[i] = -vy
        end
        box.x, box.y = x, y
        box.rotation += 1
    end
end
local sum = 0
for _, box in boxes do
    sum += math.abs(box.x + box.y)
end
print(string.format("%.2f", sum))
