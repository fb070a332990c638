-- A passage is skipped by its own hook, and the skip goes on to another passage.
local rpg = require("@clew/rpg")
local hooks = require("./hooks")
hooks.story = task.spawn(function()
    rpg.passage("a")
    print("story over")
end)
wait(0.5)
print("after")
--> story over
--> after

--[[ file hooks.luau
local hooks = {}
function hooks.skip() hooks.story:finish() end
return hooks
]]
--[[ file game.mwl
[game]
id=test
kit=rpg
[/game]
[passage]
  id=a
  [wait]
    seconds=0.1
  [/wait]
  [call]
    hook=hooks.skip
  [/call]
  [goto]
    passage=b
  [/goto]
[/passage]
[passage]
  id=b
  [wait]
    seconds=0.1
  [/wait]
[/passage]
]]
