-- A checkpoint that is asked for in the tick of a fail is not kept.
print("try", game.tries)
--> try 1
--> try 2
if game.tries == 1 then
    level.checkpoint()
    player.x = 9
    wait(1)
end

--[[ file game.mwl
[game]
  id=test
  kit=level
[/game]
[rules]
  failPause=0.1
[/rules]
]]
