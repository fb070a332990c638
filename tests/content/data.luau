print(data.unit_type.Spearman.hitpoints, data.unit_type.Spearman.name) --> 36 Spear man
print(data.unit_type.Pikeman.attack[1].damage, #data.unit_type.Pikeman.attack) --> 10 2
print(data.unit_type.Spearman.advances_to[1]) --> Pikeman
print(pcall(function()
    data.unit_type.Spearman.hitpoints = 1
end) == false) --> true

local spark = data.spell.spark
print(spark.element, spark.cost, spark.cast(4), spark.power({ level = 3 })) --> fire 2 8 7
print(data.item.bread.weight, data.item.stone.name, data.item.stone.weight) --> 0.5 A "big"; one nil
print(#data.table.prices.row, data.table.prices.row[2].cost) --> 2 12

--[[ file macros.mwl
#define ATTACK damage
  [attack]
    damage={damage}
  [/attack]
#enddef
]]
--[[ file a.mwl
[unit_type]
  id=Spearman
  name=_ "Spear man"
  hitpoints=36
  advances_to=Pikeman
[/unit_type]
[unit_type]
  id=Pikeman
  {ATTACK 10}
#ifdef ATTACK
  {ATTACK damage=3}
#else
  nonsense
#endif
[/unit_type]
[schema]
  id=spell
  [attributes]
    element=fire | ice = fire
    cost=required integer
    cast=hook
    power=expression
  [/attributes]
[/schema]
[spell]
  id=spark
  cost=2
  cast=spells.double
  power=level * 2 + 1
[/spell]
[table]
  id=items
  file=items.csv
  tag=item
[/table]
[table]
  id=prices
  file=prices.csv
[/table]
]]
--[[ file spells.luau
return { double = function(n) return n * 2 end }
]]
--[[ file items.csv
id;name;weight
bread;Bread;0,5
stone;"A ""big""; one";
]]
--[[ file prices.csv
what,cost
rope,3
lamp,12
]]
