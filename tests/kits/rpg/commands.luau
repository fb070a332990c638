--[[ file story.mwl
#define SET NAME VALUE
[set_variable]
  name={NAME}
  value={VALUE}
[/set_variable]
#enddef
[character]
  id=nell
  name=Nell
[/character]
[passage]
  id=start
  {SET coins 2}
  [add_variable]
    name=coins
    value=coins * 2
  [/add_variable]
  [say]
    speaker=nell
    text={coins:02d}?
  [/say]
  [ask]
    text=Which way?
    store=way
    [choice]
      text=Hidden
      when=key
    [/choice]
    [choice]
      text=Shut
      disabled=yes
    [/choice]
    [choice]
      text=Left
    [/choice]
    [choice]
      text=Right
      value=2
      test=coins == 6 and not key
      goto=right
      [set_switch]
        name=key
      [/set_switch]
    [/choice]
  [/ask]
  {SET reached 1}
[/passage]
[passage]
  id=right
  [if]
    test=twice(way) ~= 4
    {SET reached 2}
    [else]
      [if]
        when=key
        [goto]
          passage=end
        [/goto]
      [/if]
      {SET reached 3}
    [/else]
  [/if]
  {SET reached 4}
[/passage]
[passage]
  id=end
  [together]
    [wait]
      seconds=0.5
    [/wait]
    [call]
      hook=hooks.ring
    [/call]
  [/together]
  [finish]
    ending=home
  [/finish]
[/passage]
]]
--[[ file hooks.luau
return { ring = function() wait(0.25) print("ring") end }
]]
local rpg = require("@clew/rpg")
state.define("twice", function(n)
    return n * 2
end)

task.delay(0.5, function()
    print(rpg.message, state.vars.coins, rpg.busy) --> 06? 6 true
    wait(0.5)
    print(table.concat(rpg.commands, ", ")) --> choose Left, choose Right
end)
--< 40 down confirm
--< 41 up confirm
--< 70 down down
--< 71 up down
--< 75 down confirm
--< 76 up confirm
rpg.passage("start") --> ring
print(state.vars.way, state.vars.reached, rpg.endingReached, time.tick) --> 2 nil home 105
print(#ui.lines, ui.lines[1].speaker, ui.lines[3].text) --> 3 Nell Right

-- A script gets the answer's value, which is its text unless it has another.
--< 140 down confirm
--< 141 up confirm
print(rpg.ask("Tea?", { { text = "Coffee", disabled = true }, "Yes", "No" })) --> Yes
print(pcall(rpg.ask, "Tea?", {})) --> false the question 'Tea?' has no answer that can be picked

-- A message goes with the task that waits for it, and the next one has waited its turn.
local first = task.spawn(rpg.say, "One")
local second = task.spawn(rpg.say, "Two")
print(rpg.message) --> One
first:cancel()
wait(0.1)
print(rpg.message) --> Two
second:cancel()
wait(0.1)
print(rpg.message, rpg.busy) --> nil false
