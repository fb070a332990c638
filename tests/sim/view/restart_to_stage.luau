stages.define({ name = "menu", fade = 0.1 })
stages.define({ name = "game" })
stages.go("menu")
wait(0.5)
print(game.tries, stages.current)
if game.tries == 1 then
    stages.go("game", Step.call(game.restart)) --> 1 menu
elseif game.tries == 2 then
    game.restart() --> 2 game
elseif game.tries == 3 then
    game.restart() --> 3 menu
    stages.go("game") --> 4 game
end
wait(1)
