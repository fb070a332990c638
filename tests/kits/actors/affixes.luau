local actors = require("@clew/actors")

actors.define({
    item = { { id = "axe", slot = "hand" }, { id = "idol", cursed = true } },
    affix = {
        { id = "flaming", trigger = "strike", kinds = { "melee", "thrown" } },
        { id = "thorny", trigger = "defend", weight = 0 },
        { id = "inert", trigger = "strike", kinds = {}, weight = -1 },
        { id = "leaden", curse = true, weight = 0 },
    },
})
local matches = actors.matchesContext
print(matches("flaming", { trigger = "strike", kind = "thrown" }), matches("thorny", "defend")) --> true true
print(matches("flaming", { trigger = "strike", kind = "bow" }), matches("flaming", "strike")) --> false false
print(matches("inert", { trigger = "strike", kind = "melee" }), matches("thorny", "strike")) --> false false
print(actors.rollAffix().id, actors.rollAffix({ "thorny", "inert" })) --> flaming nil

local axe, idol = actors.Item.new("axe"), actors.Item.new("idol")
actors.applyAffix(axe, "leaden")
wait()
print(axe.affix, axe.cursed, axe:affixFor("passive").id, axe:affixFor("strike")) --> leaden true leaden nil

-- The curse follows the affix, whatever the item had before.
print(idol.cursed) --> true
actors.applyAffix(idol, "thorny")
print(idol.cursed) --> false
actors.applyAffix(axe, "flaming")
actors.copyAffix(axe, idol)
print(idol.affix, idol.cursed) --> flaming false
actors.copyAffix(actors.Item.new("axe"), idol)
print(idol.affix) --> nil

-- No item stays cursed, and no slot locked, by an affix that has gone.
local slots = actors.EquipmentSlots.new({ "hand" })
local pair = { axe, actors.Item.new("axe") }
slots:equip(axe)
for _ = 1, 300 do
    local item, change = random.pick(pair), random.integer(3)
    if change == 1 then
        actors.applyAffix(item, random.pick({ "flaming", "thorny", "leaden" }))
    elseif change == 2 then
        actors.removeAffix(item)
    else
        actors.copyAffix(random.pick(pair), item)
    end
    assert(item.cursed == (item.affix == "leaden") and slots:isLocked("hand") == (axe.affix == "leaden"))
end
