--[[ file creatures.mwl
#define MOVE ID
[battle_move]
  id={ID}
  type=fire
[/battle_move]
#enddef
{MOVE nip}
{MOVE spark}
{MOVE blaze}
[species]
  id=cinder
  name=Cinder
  types=fire
  stats=hp:10, speed:4
  moves=nip, spark:3, blaze:4
  [curve]
    base=10
    power=1
  [/curve]
[/species]
[species]
  id=pyre
  stats=hp:20
[/species]
[evolution]
  from=cinder
  into=pyre
  level=4
[/evolution]
[type_matchup]
  attacker=fire
  defender=leaf
  multiplier=2
[/type_matchup]
]]
local battle = require("@clew/battle")

print(data.battle_move.spark.accuracy, data.species.cinder.moves.nip) --> 1 1
local chart = battle.TypeMatrix.new()
chart:set("fire", "bug", 1.5)
print(chart:get("leaf", "fire"), chart:multiplierFor("fire", { "leaf", "bug", "rock" })) --> 1 3

local function growth(base, rank)
    return base + rank
end
local pet = battle.Creature.new("cinder", 2, { growth = growth, moveLimit = 2 })
print(pet.name, pet.hp, pet:stat("speed"), table.concat(pet.moves, " "), pet:evolution()) --> Cinder 12 6 nip nil
print(pet:damage(5), pet:heal(1), pet.hp) --> 5 1 8
wait()
local gain = pet:addExperience(20)
print(gain.levels, gain.learned[1], gain.offered[1], pet.hp, pet.maxHp) --> 2 spark blaze 10 14
print(pet:learn("blaze"), pet:learn("blaze", "nip"), table.concat(pet.moves, " ")) --> false true blaze spark
pet:evolve(pet:evolution())
print(pet.id, pet.level, pet.hp, pet:damage(99), pet.fainted) --> pyre 4 20 20 true
pet:addExperience(100)
print(pet.fainted) --> true

local party = battle.Party.new(2)
local second, third = battle.Creature.new("cinder"), battle.Creature.new("cinder")
print(party:add(pet), party.defeated, party:add(second), party:add(third), #party.storage) --> true true true false 1
wait()
print(party.lead == second, party:withdraw(third), party:store(second), party:store(pet)) --> true false true false
party:swap(pet, third)
print(party.lead == third, party:withdraw(pet)) --> true true
party:heal()
print(pet.hp == pet.maxHp, pcall(party.add, party, pet)) --> true false this creature is in the party already
