--[[ file items.mwl
[item]
  id=herb
  stackable=yes
  weight=1
  price=4
[/item]
[item]
  id=ring
  name=Ring of might
  unknownName=Plain ring
  slot=ring
  weight=1
  price=20
  [effect]
    apply_to=might
    add=2
  [/effect]
[/item]
[item]
  id=bag
  weight=1
  capacity=3
[/item]
[item]
  id=tonic
  weight=5
  stats=heals:8
[/item]
[recipe]
  id=brew
  ingredients=herb:2
  tools=bag
  results=tonic
[/recipe]
[shop]
  id=stall
  money=12
  [stock]
    item=herb
    quantity=3
  [/stock]
  [stock]
    item=tonic
    price=1
  [/stock]
[/shop]
[monster]
  id=rat
  [loot]
    item=herb
    quantity=2
  [/loot]
[/monster]
]]
local actors = require("@clew/actors")

print(data.item.tonic.stats.heals, data.item.tonic.price, data.item.tonic.stackable) --> 8 0 false

-- Stacks merge, and what does not fit is not added at all.
local pack = actors.Inventory.new({ capacity = 8, money = 10 })
pack:add("herb", 2)
pack:add("herb")
print(#pack.items, pack:count("herb"), pack:add("herb", 6)) --> 1 3 false heavy
print(pack.weight, pack:remove("herb", 4)) --> 3 false missing
print(pcall(pack.add, pack, "hreb")) --> false there is no item 'hreb'; did you mean 'herb'?
print(actors.Inventory.new({ slots = 1 }):add("ring", 2)) --> false full

-- Containers nest, and weigh on whatever holds them.
pack:add("bag")
local bag = pack:find("bag")
bag.contents:add(pack:find("herb"), 1)
wait()
print(pack:count("herb"), pack.weight, bag.weight, bag.contents:add("herb", 3)) --> 2 4 2 false heavy
print(bag.contents:add(bag)) --> false itself

pack.capacity = 6
print(pack:count("herb"), pack:craft("brew")) --> 2 false heavy
pack.capacity = 9
print(pack:canCraft("brew"), pack:count("herb"), pack:craft("brew"), pack:has("bag")) --> true 2 true true
print(pack:count("tonic"), pack:craft("brew")) --> 1 false missing

local shop = actors.Shop.new("stall")
print(shop:buy(pack, "herb", 4)) --> false stock
print(shop:buy(pack, "herb", 3)) --> false money
print(shop:buy(pack, "tonic")) --> false heavy
print(pack.money, shop:buy(pack, "herb", 2), pack.money, shop.money, shop.stock[1].quantity) --> 10 true 2 20 1
print(shop:sell(pack, "herb"), pack.money, shop:sell(pack, "bag")) --> true 4 false unwanted

-- A worn item leaves its inventory, and what comes off goes there.
local stats = actors.StatBlock.new({ base = { might = 1 } })
local slots = actors.EquipmentSlots.new({ "ring1", "ring2", "head" }, stats)
local purse = actors.Inventory.new()
purse:add("ring", 3)
local ring = purse.items[1]
print(ring.name, ring:identify(), ring:identify(), ring.name) --> Plain ring true false Ring of might
print(slots:equip(ring, "head"), slots:equip(ring), slots:equip(purse.items[1]), stats:get("might")) --> false true true 5
ring.cursed = true
slots:lock("ring2")
print(slots:unequip("ring1"), slots:equip(purse.items[1]), #purse.items) --> false false 1
ring.cursed = false
print(slots:equip(purse.items[1]), purse.items[1] == ring, stats:get("might")) --> true true 5
print(slots:unequip("ring1", purse), stats:get("might"), #purse.items) --> true 3 2
print(pcall(slots.get, slots, "haed")) --> false there is no slot 'haed'; did you mean 'head'?

local looks = actors.Appearances.new({ "tonic", "herb" }, { "red", "blue" })
print(looks:look("tonic") ~= looks:look("herb"), looks:isKnown("tonic"), looks:isKnown("ring")) --> true false true
print(looks:identify("tonic"), looks:identify("tonic"), looks:isKnown("herb")) --> true false false

print(actors.rollLoot(data.monster.rat.loot)[1].quantity) --> 2
print(#actors.rollLoot({ chance = 0, loot = { "ring" } }), #actors.rollLoot({ rolls = 3, loot = { "ring" } })) --> 0 3
print(actors.rollLoot({ { item = "ring", minLevel = 3 }, { item = "bag", maxLevel = 2 } }, 2)[1].id) --> bag

-- A trade or a recipe that fails changes nothing, and no trade makes or loses money.
local function picture()
    return `{pack.money} {shop.money} {pack.weight} {#pack.items} {pack:count("herb")} {shop.stock[1].quantity}`
end
local failures = 0
for _ = 1, 200 do
    local before, item, count = picture(), random.pick({ "herb", "tonic" }), random.integer(2)
    local deal = random.pick({ shop.buy, shop.sell, false })
    if not (if deal then deal(shop, pack, item, count) else pack:craft("brew")) then
        failures += 1
        assert(picture() == before)
    end
    assert(pack.money + shop.money == 22 and pack.money >= 0 and pack.weight <= pack.capacity)
end
print(failures > 20 and failures < 200) --> true
