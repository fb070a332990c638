local function after(ticks)
    for _ = 1, ticks do
        wait()
    end
    for _, thing in things.all() do
        thing:destroy()
    end
end

-- No offset or speed gets a bullet of any shape through a thin wall, whichever of the two listens.
local shapes = { { hit = 2 }, { w = 4, h = 2 }, { w = 4, h = 2, rotation = 30 }, { w = 0, h = 0 } }
local shots, hits, parted, struck = 0, 0, 0, 0
for _, speed in { 700, 1500, 1e5 } do
    for _, shape in shapes do
        for offset = 0, 9 do
            shots += 1
            local y = shots * 100
            local wall =
                things.new(offset % 2 == 0 and "rect" or "circle", { x = 40 + offset * 2.3, y = y, w = 2, h = 9 })
            wall.touched:connect(function()
                struck += 1
            end)
            local shot = things.new("rect", shape)
            shot.y, shot.vx = y, speed
            shot.touched:connect(function()
                hits += 1
            end)
            shot.untouched:connect(function()
                parted += 1
            end)
        end
    end
end
after(10)
print(shots, hits, parted, struck) --> 120 120 120 120

local function tell(other, self)
    print(self.name, other.name)
end

-- It meets them in the order of its way, and not that of their making.
things.new("rect", { name = "far", x = 100, w = 40 })
things.new("rect", { name = "near", x = 30, w = 2 })
things.new("rect", { name = "middle", x = 60, w = 2 })
things.new("rect", { name = "aside", x = 50, y = 18, w = 2 })
things.new("circle", { name = "shot", radius = 2, vx = 6000, touched = tell })
after(3)
--> shot near
--> shot middle
--> shot far

-- Two fast ones touch if they are in one place at one time, and not if their ways only cross.
things.new("circle", { name = "east", x = -50, radius = 2, vx = 6000, touched = tell })
things.new("circle", { name = "west", x = 50, radius = 2, vx = -6000 })
things.new("circle", { name = "late", x = -30, y = -90, radius = 2, vy = 6000 })
after(3) --> east west

-- A slow thing that comes to meet a shot does not step over it.
things.new("circle", { name = "shot", radius = 1, vx = 1500, touched = tell })
things.new("rect", { name = "walker", x = 5.5, w = 8, h = 8, vx = -450 })
after(3) --> shot walker

-- A body is swept too, and so is what a thing carries.
things.new("rect", { name = "line", x = 50, w = 2, h = 1000, touched = tell })
things.new("characterBody", { name = "body", y = 100, hit = 2, vx = 6000 })
things.new("circle", { name = "carried", x = 20, radius = 2, parent = things.new("group", { vx = 6000 }) })
after(3)
--> line carried
--> line body

-- What is placed touches nothing on the way, even in the midst of moving. Nor does a shot touch the gun that it leaves.
things.new("rect", { name = "line", x = 500, w = 2, h = 1000, touched = tell })
local set = things.new("circle", { name = "set", radius = 2, vx = 600 })
local sent = things.new("circle", { name = "sent", y = 50, radius = 2, vx = 600 })
things.new("rect", { x = 60, y = 200, tags = "solid" })
things.new("characterBody", { name = "bumper", y = 200, hit = 2, vx = 6000 }).bumped:connect(function(_, _, self)
    self.x = 510
end)
things.new("rect", { name = "gun", y = -200, touched = tell })
things.new("circle", { name = "shot", x = 15, y = -200, radius = 2, vx = 1500 })
wait()
set.x = 505
sent:teleport(505, 50)
after(3)
print("none") --> none

-- A tween is swept in its first tick, its last, and those between, unless it takes no time.
for i, x in { 150, 500, 950 } do
    things.new("rect", { name = `line{i}`, x = x, w = 2, h = 1000, touched = tell })
end
things.new("circle", { name = "glider", radius = 2 }):tween({ x = 1000 }, 5 / 60)
things.new("circle", { name = "jumper", y = 50, radius = 2 }):tween({ x = 1000 }, 0)
after(7)
--> line1 glider
--> line2 glider
--> line3 glider
