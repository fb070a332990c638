things.define("crate", "rect", { w = 10, h = 10, tags = "cargo", data = { weight = 1 } })
local a = things.new("crate", { name = "a", x = 100 })
local b = things.new("crate", { x = 150, data = { fragile = true } })
a.data.weight += 1
print(a.kind, a.data.weight, b.data.weight, b.data.fragile, things.find("a") == a) --> crate 2 1 true true

local flag = things.new("rect", { parent = a, x = 20, collides = false })
a.rotation = 90
print(math.round(flag.centerX), math.round(flag.centerY)) --> 100 20

print(things.count("cargo"), #things.at(150, 0, "cargo"), #things.inCircle(125, 0, 21, "cargo")) --> 2 1 2
print(things.nearest(140, 0, "cargo") == b, things.nearest(500, 0, "cargo", 10)) --> true nil
local hit, x, _, normalX = things.ray(300, 0, 0, 0, "cargo")
print(hit == b, x, normalX) --> true 155 1

b.hit = 30
print(b:contains(175, 0), b:contains(175, 25)) --> true false

b.life = 0.5
b.destroyed:wait()
print(time.tick) --> 29
a:destroy()
a:destroy()
print(flag.alive, things.find("a")) --> false nil
print(pcall(function()
    return a.x
end)) --> false main.luau:26: this thing was destroyed

things.new("rect", { colour = "red" }) --! has no 'colour'; did you mean 'color'?
