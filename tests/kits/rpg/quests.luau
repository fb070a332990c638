--[[ file quests.mwl
[quest]
  id=rats
  [stage]
    variable=rats
    count=3
  [/stage]
  [stage]
    flag=told
  [/stage]
[/quest]
[quest]
  id=king
  after=rats
  [stage]
    description=Find him.
  [/stage]
[/quest]
]]
local log = require("@clew/rpg").QuestLog.new()

print(log:status("rats"), log:status("king")) --> available unavailable
print(pcall(log.start, log, "king")) --> false the quest 'king' cannot start until 'rats' is complete
log:start("rats")
print(log:status("rats"), log:advanceStage("rats")) --> active false
state.vars.rats, state.flags.told = 3, true
wait()
print(log:advanceStage("rats"), log:status("rats"), log:stage("rats").flag) --> true active told
print(log:update()[1], log:status("rats"), log:list("available")[1].id) --> rats complete king

-- A stage with no condition is passed only on purpose.
log:start("king")
print(#log:update(), log:advanceStage("king"), log:status("king")) --> 0 true complete
