-- Dictionaries: counts by name that come and go.
local names = {}
for i = 1, 300 do
    names[i] = "item" .. i
end
local bag, worth = {}, 0
for turn = 1, 12000 do
    for i = 1, 60 do
        local name = names[(turn * 31 + i * i) % 300 + 1]
        local count = (bag[name] or 0) + 1
        bag[name] = count < 5 and count or nil
    end
    for name, count in pairs(bag) do
        worth = worth + #name * count
    end
end
print(worth)
