--[[ file tracks.mwl
[advancement]
  id=warrior
  [tier]
    threshold=1
    points=2
  [/tier]
  [tier]
    threshold=3
    kind=branch
    options=guard, berserker
  [/tier]
  [tier]
    threshold=4
    points=3
  [/tier]
  [tier]
    threshold=9
    kind=capstone
    options=leap
  [/tier]
[/advancement]
]]
local actors = require("@clew/actors")

local track = actors.Advancement.new("warrior")
local function choose(...)
    print(select(2, pcall(track.choose, track, ...)))
end

-- Choosing needs no grant and costs nothing. The refusals come in this order.
choose(5, "x", 0) --> there is no tier 5
choose(1, "x", 0) --> tier 1 gives points, and has nothing to choose
choose(2, "x", 2) --> tier 2 opens at level 3
choose(2, "gaurd", 3) --> tier 2 has no option 'gaurd'; did you mean 'guard'?
print(table.concat(track:openTiers(9), " "), track:choice(2)) --> 2 4 nil
track:choose(2, "guard", 3)
wait()
choose(2, "x", 3) --> tier 2 is decided already: 'guard'
track:choose(4, "leap", 9)
print(track:choice(2), track:choice(4), #track:openTiers(9), track.points) --> guard leap 0 0

print(track:grant(3), track:grant(3), track:grant(20), track.points) --> 2 0 3 5
print(track:spend(6), track:spend(4), track.points) --> false true 1
print(pcall(track.spend, track, -1)) --> false a cost cannot be negative

-- Granting stops at the first tier that is unreached.
print(actors.Advancement.new({ { threshold = 5, points = 1 }, { threshold = 1, points = 1 } }):grant(2)) --> 0

local progress = actors.Progression.new({ base = 10, power = 1.5, maxLevel = 4 })
print(progress:experienceFor(1), progress:experienceFor(3), progress:experienceFor(4)) --> 0 28 52
print(progress:addExperience(9), progress:addExperience(19), progress.level, progress.toNextLevel) --> 0 2 3 24
print(progress:addExperience(1e6), progress.level, progress.toNextLevel, progress.progress) --> 1 4 nil 1
print(actors.Progression.new({ 5, 20 }, 2).experience) --> 5

-- In any order, no point is granted twice or spent that was not there, and no choice is ever changed.
for _ = 1, 20 do
    local own, highest, spent, first = actors.Advancement.new("warrior"), 0, 0, nil
    for _ = 1, 12 do
        local rank, cost, option = random.integer(0, 5), random.integer(0, 3), random.pick({ "guard", "berserker" })
        own:grant(rank)
        highest = math.max(highest, rank)
        spent += if own:spend(cost) then cost else 0
        assert(pcall(own.choose, own, 2, option, rank) == (first == nil and rank >= 3))
        first = first or (if rank >= 3 then option else nil)
        local earned = if highest >= 4 then 5 elseif highest >= 1 then 2 else 0
        assert(own.points == earned - spent and own.points >= 0 and own:choice(2) == first)
    end
end
