for _ = 1, 64 do
    things.new("deco")
end
wait()
for i = 1, 65 do
    things.new("deco")
    if i == 64 then
        print("64 are fine") --> 64 are fine
    end
end
--! call wait() between them

--[[ file game.mwl
[game]
  id=test
  kit=level
[/game]
]]
