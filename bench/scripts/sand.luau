-- Buffers: sand that falls through a grid of bytes. Lua and LuaJIT have none, and sit this one out.
local width, height = 160, 120
local grid = buffer.create(width * height)
local falls = 0
for frame = 1, 400 do
    for x = frame % 7, width - 1, 7 do
        buffer.writeu8(grid, x, 1 + frame % 3)
    end
    for y = height - 2, 0, -1 do
        for x = 1, width - 2 do
            local at = y * width + x
            local grain = buffer.readu8(grid, at)
            if grain ~= 0 then
                local below = at + width
                if buffer.readu8(grid, below) ~= 0 then
                    below = below + (x + frame) % 2 * 2 - 1
                end
                if buffer.readu8(grid, below) == 0 then
                    buffer.writeu8(grid, below, grain)
                    buffer.writeu8(grid, at, 0)
                    falls = falls + 1
                end
            end
        end
    end
end
print(falls)
