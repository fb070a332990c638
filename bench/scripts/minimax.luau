-- Recursion: noughts and crosses, searched to the end.
local lines = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }
local board, visited = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, 0
local function won(side)
    for i = 1, 8 do
        local line = lines[i]
        if board[line[1]] == side and board[line[2]] == side and board[line[3]] == side then
            return true
        end
    end
    return false
end
local function search(side, left)
    visited = visited + 1
    if won(-side) then
        return -1
    elseif left == 0 then
        return 0
    end
    local best = -1
    for cell = 1, 9 do
        if board[cell] == 0 then
            board[cell] = side
            best = math.max(best, -search(-side, left - 1))
            board[cell] = 0
        end
    end
    return best
end
search(1, 9)
search(-1, 9)
print(visited)
