--[[ file spells.mwl
[schema]
  id=spell
  [attributes]
    power=expression
  [/attributes]
[/schema]
[spell]
  id=howl
  power=max(level, 2) + moon.phase + angry
[/spell]
]]
local power = data.spell.howl.power

-- Over the game, a name that was never set is 0.
print(power()) --> 2
state.vars.level = 5
state.vars.moon = { phase = 3 }
print(power()) --> 8

-- Over a table, it is a mistake.
print(power({ level = 1, moon = { phase = 1 }, angry = 1 })) --> 4
print(string.match(select(2, pcall(power, { level = 1 })), "'.*")) --> 'moon.phase' has no value

-- Any condition can be one.
state.define("twice", function(number)
    return 2 * number
end)
for _, test in { "twice(level) == 10", "level > 5 or brave" } do
    Step.when({ test = test }, Step.call(print, "holds"), Step.call(print, "fails")):run()
end
--> holds
--> fails
