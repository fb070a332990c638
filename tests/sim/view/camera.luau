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
