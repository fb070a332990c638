-- Vectors: a flock that keeps apart and together. Lua and LuaJIT have none, and sit this one out.
local flock = {}
for i = 1, 80 do
    flock[i] = { at = vector.create(i % 9 * 16, i % 13 * 16), speed = vector.create(i % 3 - 1, i % 5 - 2) }
end
local meetings = 0
for _ = 1, 400 do
    for _, bird in ipairs(flock) do
        local away, centre = vector.zero, vector.zero
        for _, other in ipairs(flock) do
            local way = other.at - bird.at
            local distance = vector.magnitude(way)
            if distance > 0 and distance < 24 then
                away -= way / distance
                meetings += 1
            end
            centre += way
        end
        bird.speed = vector.normalize(bird.speed + away * 0.25 + centre / 8192) * 2
    end
    for _, bird in ipairs(flock) do
        bird.at += bird.speed
    end
end
print(meetings)
