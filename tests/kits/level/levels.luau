level.finished:wait()
print("the end", level.id, state.visits("first"), state.visits("second"))
--> first 1 2 90
--> beat 0 0
--> second 0
--> coins 1
--> the end second 1 1
--< 0 down right

--[[ file game.mwl
[game]
  id=test
  kit=level
[/game]
[level]
  id=first
  scripts=first.luau
  bpm=90
  [goal]
    x=1.4
  [/goal]
[/level]
[level]
  id=second
  scripts=second.luau
  [floor]
    name=start
    x=100
    w=20
  [/floor]
  [coin]
    x=103
  [/coin]
  [goal]
    x=106
  [/goal]
[/level]
]]
--[[ file first.luau
print(level.id, level.number, level.count, level.bpm)
level.beat:connect(function(beat) print("beat", beat, time.tick) end)
]]
--[[ file second.luau
print(level.id, player.x - 100)
level.won:connect(function() print("coins", level.coins) end)
]]
