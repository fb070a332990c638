-- Strings: writing a combat log, and reading it back.
local names = { "goblin", "archer", "dragon", "slime" }
local total = 0
for round = 1, 300 do
    local log = {}
    for i = 1, 500 do
        local who = names[i % 4 + 1]
        log[i] = string.format("%s hits for %d", who:sub(1, 1):upper() .. who:sub(2), i * round % 97)
            .. " ("
            .. i
            .. ")"
    end
    local text = table.concat(log, "\n")
    for who, amount in text:gmatch("(%a+) hits for (%d+)") do
        total = total + #who + tonumber(amount)
    end
    total = total + select(2, text:gsub("Dragon", "Wyrm"))
end
print(total)
