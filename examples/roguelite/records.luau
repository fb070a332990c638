-- What lasts from run to run: the purse, the statistics, the high scores and the achievements.
local records = {}

export type HighScore = { score: number, level: number, seed: string, date: string? }

const TABLE_LENGTH = 8

for _, each in
    {
        { name = "first", title = "Fledgling", text = "Finish a level." },
        { name = "grotto", title = "Cold Feet", text = "Reach the Grotto." },
        { name = "furnace", title = "Roast Chicken", text = "Reach the Furnace." },
        { name = "combo", title = "Pecking Order", text = "Make a combo of ten." },
        { name = "sprint", title = "Spring Chicken", text = "Finish a level in twenty seconds." },
        {
            name = "gentle",
            title = "Free Range",
            text = "Finish the third level or a deeper one, stunning nothing in it.",
        },
        { name = "hoard", title = "Nest Egg", text = "Collect 500 coins in all." },
        { name = "omelette", title = "Omelette", text = "Stun 100 creatures in all." },
    }
do
    achievements.define(each)
end

function records.get(name: string): number
    return profile.get(name) or 0
end

function records.raise(name: string, value: number)
    profile.set(name, math.max(records.get(name), value))
end

function records.highScores(): { HighScore }
    return profile.get("high_scores") or {}
end

-- Gives its place in the table, if it has one.
function records.enter(entry: HighScore): number?
    local scores = records.highScores()
    table.insert(scores, entry)
    table.sort(scores, function(a: HighScore, b: HighScore): boolean
        return a.score > b.score
    end)
    scores[TABLE_LENGTH + 1] = nil
    profile.set("high_scores", scores)
    return table.find(scores, entry)
end

-- The slots of the runs that are suspended, the latest first.
function records.suspended(): { string }
    local slots = {}
    for _, each in game.slots do
        if each.slot:match("^run%d*$") then
            table.insert(slots, each.slot)
        end
    end
    return slots
end

function records.freeSlot(): string
    local taken = records.suspended()
    local number = 1
    while table.find(taken, `run{number}`) do
        number += 1
    end
    return `run{number}`
end

function records.erase()
    profile.clear()
    for _, slot in records.suspended() do
        game.erase(slot)
    end
end

return records
