local function clear()
    for _, thing in things.all() do
        thing:destroy()
    end
end

-- A long wall at an angle, with a gap at some offset. Its two ends are square, or round posts.
local function wall(angle, offset, gap, posts)
    local whole = things.new("group", { x = 300, y = 100 + offset, rotation = angle })
    for _, side in { -1, 1 } do
        local reach = gap / 2 + (posts and 10 or 0)
        things.new("rect", { parent = whole, y = side * (reach + 300), w = 20, h = 600, tags = "solid" })
        if posts then
            things.new("circle", { parent = whole, y = side * reach, radius = 10, tags = "solid" })
        end
    end
end

local function goesThrough(radius)
    local path = things.path({ 240, 60 }, { 360, 60 }, radius)
    for _, corner in path do
        if math.abs(corner.y - 100) > 100 then
            return false
        end
    end
    return true
end

for _, case in { { 0, 16, 6 }, { 0, 12, 6 }, { 0, 1, 0 }, { 20, 13, 6 }, { 0, 13, 6, true }, { 0, 11.5, 6 } } do
    local found = 0
    for offset = 0, 11 do
        wall(case[1], offset * 0.53, case[2], case[4])
        found += goesThrough(case[3]) and 1 or 0
        clear()
        wait()
    end
    print(found)
end
--> 12
--> 12
--> 12
--> 12
--> 12
--> 0

-- A box walks through a gap of its own width, where going round would take longer.
local arrived = 0
for offset = 0, 5 do
    wall(0, offset * 1.1, 12)
    local body = things.new("characterBody", { x = 240 + offset, y = 60, w = 12, h = 12 })
    body:walkTo({ 360, 60 }, 600)
    wait(0.5)
    arrived += body.arrived and 1 or 0
    clear()
end
print(arrived) --> 6
