-- Metamethods and garbage: steering with a vector class.
local Vec = {}
Vec.__index = Vec
local function vec(x, y)
    return setmetatable({ x = x, y = y }, Vec)
end
function Vec.__add(a, b)
    return vec(a.x + b.x, a.y + b.y)
end
function Vec.__sub(a, b)
    return vec(a.x - b.x, a.y - b.y)
end
function Vec.__mul(a, k)
    return vec(a.x * k, a.y * k)
end
function Vec:length()
    return math.sqrt(self.x * self.x + self.y * self.y)
end

local flock = {}
for i = 1, 100 do
    flock[i] = { at = vec(i, i * 2), speed = vec(0, 0) }
end
for _ = 1, 2500 do
    for i, bird in ipairs(flock) do
        local way = flock[i % 100 + 1].at - bird.at
        bird.speed = bird.speed * 0.5 + way * (1 / (1 + way:length()))
        bird.at = bird.at + bird.speed
    end
end
print(math.floor(flock[1].at:length()))
