-- Arrays: a cellular automaton, as for caves.
local size = 120
local function grid()
    local rows = {}
    for y = 1, size do
        local row = {}
        for x = 1, size do
            row[x] = (x * x + y * 7 + x * y) % 5 < 2 and 1 or 0
        end
        rows[y] = row
    end
    return rows
end
local now, later, born = grid(), grid(), 0
for _ = 1, 250 do
    for y = 2, size - 1 do
        local above, row, below, out = now[y - 1], now[y], now[y + 1], later[y]
        for x = 2, size - 1 do
            local n = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1]
            n = n + below[x - 1] + below[x] + below[x + 1]
            out[x] = (n == 3 or (n == 2 and row[x] == 1)) and 1 or 0
            born = born + out[x]
        end
    end
    now, later = later, now
end
print(born)
