require("@clew/physics").gravityY = 0
local ball = things.new("rigidBody", { name = "ball", radius = 10, vx = 200, bounce = 1 })
local gate = things.new("rigidBody", { name = "gate", type = "static", sensor = true, x = 40, w = 10, h = 50 })
local wall = things.new("rigidBody", { name = "wall", type = "static", x = 110, w = 20, h = 100 })

gate.collided:connect(function(other, _, itself)
    print(itself.name, "meets", other.name, math.round(other.vx))
end)
gate.separated:connect(function(other, itself)
    print(itself.name, "loses", other and other.name)
end)
wall.collided:connect(function(_, impact)
    print("hit", math.round(impact.speed), math.round(impact.x), math.round(impact.normalX))
end)
--> gate meets ball 200
--> gate loses ball
--> hit 200 100 1
--> gate meets ball -200

wait(0.7)
print(#gate:contacts(), gate:contacts()[1].other == ball) --> 1 true
ball:destroy()
wait(0.1) --> gate loses nil
print(#gate:contacts()) --> 0
