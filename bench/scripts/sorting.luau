-- Sorting: sprites by depth, again each frame.
local sprites, seed = {}, 1
local function roll()
    seed = seed * 16807 % 2147483647
    return seed
end
for i = 1, 1000 do
    sprites[i] = { id = i, y = roll() % 1000 }
end
local function behind(a, b)
    if a.y ~= b.y then
        return a.y < b.y
    end
    return a.id < b.id
end
local sum = 0
for _ = 1, 250 do
    for _, sprite in ipairs(sprites) do
        sprite.y = (sprite.y + roll() % 200) % 1000
    end
    table.sort(sprites, behind)
    sum = sum + sprites[500].id
end
print(sum)
