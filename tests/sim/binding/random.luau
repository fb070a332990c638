-- The first two numbers of mwg's generator for this seed.
local rng = random.new(42)
print(rng:number() * 2 ^ 32) --> 660444221
wait()
print(rng:number() * 2 ^ 32) --> 3652823732

local low, high, heavy = math.huge, 0, 0
for _ = 1, 1000 do
    local n = rng:integer(3, 6)
    low, high = math.min(low, n), math.max(high, n)
    heavy += if rng:weighted({ light = 1, heavy = 9, never = 0 }) == "heavy" then 1 else 0
end
print(low, high, heavy > 860 and heavy < 940, rng:pick({})) --> 3 6 true nil

local deck = rng:shuffle({ 1, 2, 3, 4, 5, 6, 7, 8, 9 })
local shuffled = table.concat(deck)
table.sort(deck)
print(shuffled ~= "123456789", table.concat(deck)) --> true 123456789
print(random.new("word"):number() == random.new("word"):number()) --> true
