-- What the shop's upgrades add up to. upgrades.mwl lists them.
local records = require("./records")

local upgrades = {}

export type Upgrade = { [string]: any }
type Effect = { type: string, value: number }
-- Each effect by its name, and the looks.
export type Stats = { [string]: any }

-- From an upgrade's id to whether it is switched on. One that is not there has not been bought.
function upgrades.bought(): { [string]: boolean }
    return profile.get("bought") or {}
end

function upgrades.isUnlocked(upgrade: Upgrade): boolean
    local unlock = upgrade.unlock and upgrade.unlock[1]
    if not unlock then
        return true
    elseif unlock.type == "achievement" then
        return achievements.has(unlock.value)
    end
    return records.get(unlock.type) >= unlock.value
end

-- Buys it, or switches it on or off. False if it is locked or too dear.
function upgrades.choose(upgrade: Upgrade): boolean
    local bought = upgrades.bought()
    if bought[upgrade.id] == nil then
        if not upgrades.isUnlocked(upgrade) or records.get("purse") < upgrade.price then
            return false
        end
        profile.add("purse", -upgrade.price)
    end
    bought[upgrade.id] = not bought[upgrade.id]
    for id in bought do
        -- She has one coat of feathers at a time.
        if upgrade.plumage and id ~= upgrade.id and data.upgrade[id] and data.upgrade[id].plumage then
            bought[id] = false
        end
    end
    profile.set("bought", bought)
    return true
end

local function multiplies(effect: Effect): boolean
    return effect.type:find("_multiplier$") ~= nil
end

local function combine(counts: (upgrade: Upgrade, effect: Effect) -> boolean): Stats
    local stats: Stats = { plumage = "art/hen.png" }
    for _, upgrade in data.upgrade do
        for _, effect in upgrade.effect or {} do
            local before = stats[effect.type] or (if multiplies(effect) then 1 else 0)
            stats[effect.type] = if not counts(upgrade, effect)
                then before
                elseif multiplies(effect) then before * effect.value
                else before + effect.value
        end
    end
    return stats
end

function upgrades.stats(active: { [string]: boolean }): Stats
    local stats = combine(function(upgrade: Upgrade): boolean
        return active[upgrade.id]
    end)
    for id, upgrade in data.upgrade do
        if active[id] then
            stats.plumage, stats.trail = upgrade.plumage or stats.plumage, upgrade.trail or stats.trail
        end
    end
    return stats
end

-- Every drawback and no benefit. Levels are proved with this, so a seed is the same for everyone.
upgrades.worst = combine(function(_: Upgrade, effect: Effect): boolean
    return if effect.type == "hitbox_multiplier" then effect.value > 1 else multiplies(effect) and effect.value < 1
end)

return upgrades
