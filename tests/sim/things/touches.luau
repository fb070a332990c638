local wall = things.new("rect", { x = 50, w = 10, h = 100, tags = "wall" })
things.new("rect", { x = 20, w = 10, h = 100, tags = "mist" })
local ball = things.new("circle", { radius = 5, vx = 60, touches = "wall" })
print(ball.touched:wait() == wall, math.round(ball.x)) --> true 41
ball.untouched:wait()
print(math.round(ball.x)) --> 60

-- A handler may destroy both, and what else they touched is then left alone.
local count = 0
for _ = 1, 3 do
    things.new("rect", {
        y = 500,
        touched = function(other, self)
            count += 1
            other:destroy()
            self:destroy()
        end,
    })
end
wait(0.1)
print(count, #things.at(0, 500)) --> 1 1
