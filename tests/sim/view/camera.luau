local hero = things.new("rect", { x = 2000, y = 100 })
camera.follow(hero, 0)
wait()
print(camera.x, camera.y) --> 2000 100
camera.bounds = { x = 0, y = 0, w = 2200, h = 1000 }
wait()
print(camera.x, camera.y) --> 1560 360
print(camera.toScreen(hero)) --> 1080 100

-- A shake takes nothing from the game's own numbers.
local stream = random.new(5)
camera.shake(1, 1)
wait(0.2)
print(stream:integer(1000) == random.new(5):integer(1000), camera.x) --> true 1560

-- However it is turned, no corner of the view leaves the bounds, and one touches them.
camera.follow(nil)
camera.bounds = { x = 0, y = 0, w = 4000, h = 4000 }
wait(1)
for _, angle in { 30, 90, -135 } do
    camera.rotation = angle
    camera.teleport(0, 0)
    wait()
    local least = math.huge
    for _, corner in { { 0, 0 }, { screen.width, 0 }, { 0, screen.height }, { screen.width, screen.height } } do
        least = math.min(least, camera.toWorld(corner))
    end
    assert(math.abs(least) < 0.01, least)
end

-- Any table with x and y is a point.
print(camera.toScreen({ x = camera.x, y = camera.y, name = "middle" })) --> 640 360
