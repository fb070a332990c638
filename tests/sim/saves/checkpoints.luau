local box = things.new("rect")
local count = 0
box:tween({ x = 60 }, 1)
wait(0.5)
game.checkpoint("middle")
wait()
count += 1
profile.add("gold", 5)
print(count, math.round(box.x), time.tick, game.tries, profile.get("gold"))
--> 1 31 31 1 5
--> 1 31 32 2 5
if game.tries == 1 then
    game.restore("middle")
end
