-- 30 scenes and 40 items, in three chains of puzzles that can be done in any order among themselves: so three are open
-- at a time, and the states are every mix of the three in every scene. Each puzzle is a function.

local adventure = require("@clew/adventure")

local SCENES, CHAINS, LINKS = 30, 3, 13
local dice = random.new(1)
local ada = adventure.character({ name = "ada" })
local won = adventure.ending({ name = "won" })
adventure.item({ name = "map" })

local hotspots: { { any } } = {}
for scene = 1, SCENES do
    hotspots[scene] = {}
    for i = 1, 3 do
        hotspots[scene][i] = { name = `decoy{i}`, area = { i * 50, 0, 40, 40 }, look = "Nice.", use = "Stuck." }
    end
end

for chain = 1, CHAINS do
    for link = 1, LINKS do
        local item = adventure.item({ name = `item{chain}-{link}`, description = "Useful." })
        table.insert(hotspots[dice:integer(1, SCENES)], {
            name = `lock{chain}-{link}`,
            area = { link * 50, chain * 50, 40, 40 },
            look = "A lock.",
            useWith = {
                [item] = function()
                    ada:say("It fits.")
                    adventure.takeAway(item)
                    state.flags[`open{chain}-{link}`] = true
                    if link < LINKS then
                        adventure.give(`item{chain}-{link + 1}`)
                    elseif #adventure.inventory == 1 then
                        adventure.finish(won)
                    end
                end,
            },
        })
    end
    adventure.give(`item{chain}-1`)
end
adventure.give("map")

for scene = 1, SCENES do
    local exits = {}
    for _, by in { 1, SCENES - 1, 5 } do
        table.insert(exits, { to = `scene{(scene + by - 1) % SCENES + 1}` })
    end
    adventure.scene({ name = `scene{scene}`, hotspots = hotspots[scene], exits = exits })
end

adventure.setup({ scene = "scene1", player = ada, useWithFail = Ladder.new({ "No.", "Still no." }) })
