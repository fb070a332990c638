-- With no checkpoint the script starts again with new numbers; after one, it goes on from there.
local number = random.new():integer(1e9)
print("start", game.tries, number ~= profile.get("number"))
profile.set("number", number)
--> start 1 true
--> start 2 true
wait(0.5)
if game.tries == 2 then
    level.checkpoint()
    wait(0.25)
    print("later", time.now, number == profile.get("number"))
    --> later 0.75 true
    --> later 0.75 true
end
if game.tries < 3 then
    level.fail()
    wait(1)
end

--[[ file game.mwl
[game]
  id=test
  kit=level
[/game]
]]
