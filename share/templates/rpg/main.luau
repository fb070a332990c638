-- The arrows or a click walk, and Enter talks. events.mwl has the people.

local rpg = require("@clew/rpg")

local note = ui.label("{action:move} walks. Go up to the miller, and press {action:confirm}.")
ui.row({ x = 16, y = 16, plate = true, note })

rpg.progressed:connect(function(quest: string, status: string)
    note.text = if status == "complete" then "Well done!" else assert(rpg.quests:stage(quest)).description
end)

require("@clew/screens").pause()

local hero = rpg.player.sprite
hero.image, hero.frame = "tiles.png", 4
camera.zoom = 4
rpg.enter("green", { x = 4, y = 7 })
