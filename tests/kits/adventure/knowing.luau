local adventure = require("@clew/adventure")

local key = adventure.item({ name = "key" })
adventure.item({ name = "moon" })
adventure.character({ name = "moon" })
adventure.scene({ name = "noodle_house", title = "The Noodle House" })
adventure.setup({ scene = "noodle_house", player = adventure.character({ name = "ada" }) })
wait()

print(state.place, state.placeTitle) --> noodle_house The Noodle House
print(state.holds({ knows = "key" }), state.holds({ notKnows = "key" })) --> false true
adventure.give(key)
print(state.holds({ knows = "key" }), state.knows("key"), state.knows(key), state.knows("door")) --> true true true false
print(pcall(state.knows, "moon")) --> false 'moon' is both an item and a character: write "item:moon" or "character:moon"
game.quit()

--[[ file game.mwl
[game]
  id=test
  kit=adventure
[/game]
]]
