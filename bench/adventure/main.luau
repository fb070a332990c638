-- 60 scenes and 80 items, in five chains of puzzles that can be done in any order among themselves: so five are open at
-- a time. Each puzzle is a function. 50 optional flags vary what is said, and half of them which hotspots there are.

local adventure = require("@clew/adventure")

local SCENES, CHAINS, LINKS, FLAGS = 60, 5, 16, 50
local flags = state.flags
local dice = random.new(1)
local ada = adventure.character({ name = "ada" })
local won = adventure.ending({ name = "won" })

local hotspots: { { any } } = {}
local function place(scene: number, hotspot: { [string]: any })
    local others = hotspots[scene]
    hotspot.area = { #others * 60, 100, 50, 50 }
    table.insert(others, hotspot)
end

for scene = 1, SCENES do
    hotspots[scene] = {}
    for i = 1, 3 do
        place(scene, { name = `decoy{i}`, look = "Nice.", use = "Stuck." })
    end
end

for i = 1, FLAGS do
    local flag, other = `saw{i}`, `saw{dice:integer(1, FLAGS)}`
    place(dice:integer(1, SCENES), {
        name = `poster{i}`,
        when = if i % 2 == 0 then { notFlag = flag } else nil,
        look = function()
            ada:say(
                if flags[flag] then "I have read it." elseif flags[other] then "Like the other." else "This is new."
            )
            flags[flag] = true
        end,
    })
end

local function isAllOpen(): boolean
    for chain = 1, CHAINS do
        if not flags[`open{chain}-{LINKS}`] then
            return false
        end
    end
    return true
end

for chain = 1, CHAINS do
    for link = 1, LINKS do
        local item = adventure.item({ name = `item{chain}-{link}`, description = "Useful." })
        place(dice:integer(1, SCENES), {
            name = `lock{chain}-{link}`,
            look = function()
                ada:say(if flags[`open{chain}-{link}`] then "It is open." else "A lock.")
            end,
            useWith = {
                [item] = function()
                    ada:say("It fits.")
                    adventure.takeAway(item)
                    flags[`open{chain}-{link}`] = true
                    if link < LINKS then
                        adventure.give(`item{chain}-{link + 1}`)
                    elseif isAllOpen() then
                        adventure.finish(won)
                    end
                end,
            },
        })
    end
    adventure.give(`item{chain}-1`)
end

for scene = 1, SCENES do
    local exits = {}
    for i, by in { 1, SCENES - 1, 5 } do
        table.insert(exits, { to = `scene{(scene + by - 1) % SCENES + 1}`, area = { i * 100, 300, 80, 80 } })
    end
    adventure.scene({ name = `scene{scene}`, hotspots = hotspots[scene], exits = exits })
end

adventure.setup({ scene = "scene1", player = ada, useWithFail = Ladder.new({ "No.", "Still no." }) })
