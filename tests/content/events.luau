local events = require("@clew/events")
events.commands.shout = function(tag)
    print(tag.words)
end
wait()
local vars = state.vars
print(vars.gold, vars.mood, vars.party[1].name) --> 12 rich Ada 12

events.fire("pay") --> paid
events.fire("pay") --> paid
events.fire("pay")
print(vars.gold) --> 2
events.fire("greet") --> once
events.fire("greet")

print(select(2, pcall(events.run, "endless"))) --> a [while] went round more than 1000 times

--[[ file events.mwl
[event]
  on=start
  [set_variable]
    name=gold
    value=0
  [/set_variable]
  [while]
    [variable]
      name=gold
      less_than=10
    [/variable]
    [do]
      [set_variable]
        name=gold
        add=4
      [/set_variable]
    [/do]
  [/while]
  [if]
    test=gold > 11
    [then]
      [set_variable]
        name=mood
        value=rich
      [/set_variable]
    [/then]
    [else]
      [set_variable]
        name=mood
        value=poor
      [/set_variable]
    [/else]
  [/if]
  [set_variable]
    name=party[0].name
    value=Ada $gold
  [/set_variable]
[/event]
[schema]
  id=event
  [schema]
    id=shout
    [attributes]
      words=string
    [/attributes]
  [/schema]
[/schema]
[event]
  on=pay
  [condition]
    test=gold >= 5
  [/condition]
  [set_variable]
    name=gold
    sub=5
  [/set_variable]
  [shout]
    words=paid
  [/shout]
[/event]
[event]
  on=greet
  once=yes
  [shout]
    words=once
  [/shout]
[/event]
[event]
  id=endless
  [while]
    test=1
  [/while]
[/event]
]]
