--[[ file cast.mwl
[sheet]
  image=dots.png
  width=1
  height=1
[/sheet]
[character]
  id=nell
  image=dots.png
  expressions=calm, glad, sad
[/character]
[character]
  id=osk
  image=dots.png
[/character]
[passage]
  id=part
  [expression]
    character=nell
    name=sad
  [/expression]
  [hide]
    character=osk
  [/hide]
[/passage]
]]
local rpg = require("@clew/rpg")

wait()
rpg.backdrop("dots.png")
print(time.tick) --> 25
rpg.show("nell", "left", "glad")
print(time.tick) --> 40
rpg.show("osk", "farRight")
local nell, osk = rpg.figure("nell"), rpg.figure("osk")
print(math.round(nell.x / 12.8), math.round(osk.x / 12.8), math.round(nell.y / 7.2), nell.frame) --> 28 88 92 1
print(math.round(nell.h * nell.scaleY / 7.2), nell.alpha, nell.layer) --> 70 1 stage

-- Whoever is not speaking is dimmed.
local speech = task.spawn(rpg.say, "Hello.", "nell", "calm")
print(nell.color, osk.color, nell.frame) --> #ffffff #8c8c8c 0
speech:cancel()
wait(0.1)
print(osk.color) --> #ffffff

rpg.passage("part")
print(nell.frame, rpg.figure("osk")) --> 2 nil
print(pcall(rpg.expression, "nell", "gald")) --> false 'nell' has no expression 'gald'; did you mean 'glad'?

-- A new backdrop takes the old one's place once it covers it.
local before = #things.all()
rpg.backdrop("dots.png")
print(#things.all() - before) --> 0
rpg.hide()
rpg.backdrop()
print(#things.all() - before) --> -2
