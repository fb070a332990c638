local function card(name, more)
    more.name, more.tags, more.x, more.y = name, "card", 100, 100
    return things.new("rect", more)
end
local top = card("top", { depth = 2 })
card("under", {})
card("hidden", { depth = 3, visible = false })
things.new("rect", { name = "badge", layer = "hud", x = 300, y = 300 })

--< 1 point 100 100
wait()
print(things.pointed("card").name) --> top
top:destroy()
print(things.pointed().name) --> under
camera.x += 200
print(things.pointed()) --> nil

--< 2 point 300 300
wait()
print(things.pointed().name, things.pointed("card")) --> badge nil

local walker = things.new("rect", { x = camera.x + 30, y = camera.y })
local from = camera.x
camera.deadZoneX = 40
camera.follow(walker)
wait()
print(camera.x - from) --> 0
walker.x += 30
wait()
print(camera.x - from) --> 20

local counts, dice = { 0, 0, 0 }, random.new(1)
for _ = 1, 900 do
    counts[dice:triangular(1, 3)] += 1
end
print(math.round(counts[1] / 100), math.round(counts[2] / 100), math.round(counts[3] / 100)) --> 2 5 2
