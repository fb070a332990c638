game.checkpoint("first")
wait()
if game.tries == 1 then
    game.checkpoint("second")
    game.restore("first")
    wait()
end
print(game.tries, game.hasCheckpoint("second")) --> 2 true
