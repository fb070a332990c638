--< 2 point 300 180
--< 2 down click
--< 4 point 390 180
--< 6 up click
--< 10 wheel 0 100
--< 20 wheel 0 -100
--< 30 click 320 180
local scene = require("@clew/scene3d")
camera3d.orbits = true
things.new("plane", { name = "floor", w = 99, h = 99 })
scene.clicked:connect(function(hit)
    print(hit.thing.name, time.now > 0.4)
end)
wait(0.25)
print(math.round(camera3d.yaw * screen.height / 360), camera3d.pitch, camera3d.distance) --> 60 40 80
wait(0.2)
print(camera3d.distance) --> 3
wait(0.3) --> floor true
