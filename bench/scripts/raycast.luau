-- Arithmetic: light rays through a tile map.
local map = {}
for i = 1, 64 * 64 do
    local x, y = (i - 1) % 64, math.floor((i - 1) / 64)
    map[i] = x == 0 or y == 0 or x == 63 or y == 63 or (x * 5 + y * y) % 37 == 0
end
local function cast(x, y, angle)
    local dx, dy, steps = math.cos(angle) * 0.25, math.sin(angle) * 0.25, 0
    while not map[math.floor(y) * 64 + math.floor(x) + 1] do
        x, y, steps = x + dx, y + dy, steps + 1
    end
    return steps
end
local total = 0
for frame = 1, 150 do
    for ray = 1, 360 do
        total = total + cast(20.3 + frame / 10, 31.7, ray * 0.01745 + 0.001)
    end
end
print(total)
