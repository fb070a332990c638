-- Fields: particles that fall and bounce.
local particles = {}
for i = 1, 2000 do
    particles[i] = { x = i % 640, y = i % 360, vx = i % 7 - 3.5, vy = i % 5 - 2.5, bounces = 0 }
end
for _ = 1, 2000 do
    for i = 1, #particles do
        local p = particles[i]
        p.vy = p.vy + 0.125
        p.x = p.x + p.vx
        p.y = p.y + p.vy
        if p.x < 0 or p.x > 640 then
            p.vx = -p.vx
        end
        if p.y > 360 then
            p.y, p.vy, p.bounces = 360, -p.vy * 0.75, p.bounces + 1
        end
    end
end
local total = 0
for _, p in ipairs(particles) do
    total = total + p.bounces
end
print(total)
