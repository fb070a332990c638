input.began:connect(function(action, player)
    print(time.tick, action, player)
end)
wait()
--< 1 down right
--< 1 tilt up 0.4
--> 1 right 1
print(input.pressed("right"), input.down("up"), input.axis("up", "down")) --> true false -0.4
wait()
print(input.pressed("right"), input.down("right")) --> false true
wait()
-- A tap between two ticks is not lost.
--< 3 down confirm 2
--< 3 up confirm 2
--> 3 confirm 2
print(input.pressed("confirm", 2), input.released("confirm"), input.pressed("confirm", 1)) --> true true false
camera.x, camera.zoom = 0, 2
wait()
--< 4 point 740 360
--< 4 wheel 0 -2
--< 4 touch 1 10 20
--< 4 connect 2
print(input.screenPointer(), input.pointer(), select(2, input.wheel())) --> 740 50 -2
print(input.fingers[1].y, input.gamepads[1]) --> 20 2
--< 6 type "hé"
print(input.typed:wait()) --> hé
input.down("rihgt") --! there is no action 'rihgt'; did you mean 'right'?
