local box = things.new("rect", { color = "#000000" })
local glide = box:tween({ x = 100, color = "#ff0000" }, 1)
wait(0.5)
print(box.x, box.color.r) --> 50 128
glide:wait()
print(box.x, time.now) --> 100 1

box:tween({ x = 0 }, 1, "quad", "in")
wait(0.5)
print(box.x) --> 75

-- A later tween takes the property over.
box:tween({ x = 80 }, 0.1):wait()
wait(1)
print(box.x) --> 80

local orphan = box:tween({ y = 5 }, 1)
box:destroy()
orphan:wait()
print(pcall(camera.tween, camera, { zoom = 2 }, 1, "qaud")) --> false bad 'easing' for tween: 'qaud' is not a valid Easing; did you mean 'quad'?
