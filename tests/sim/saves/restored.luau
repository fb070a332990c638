local seen = "nothing"
game.restored:connect(function(carried)
    seen = carried.word .. #carried.list
    print(seen, (pcall(game.checkpoint)))
end)
game.checkpoint()
wait()
print(seen) --> nothing
if game.tries == 1 then
    game.restore(nil, { word = "kept", list = { 1, 2 } })
    local _ = { table.create(100, 1) }
end
--> kept2 false
--> kept2
