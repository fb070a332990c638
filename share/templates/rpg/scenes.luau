-- A page can run a function in place of commands.

local rpg = require("@clew/rpg")

local scenes = {}

function scenes.askAfterRing()
    if state.flags.found then
        rpg.say("That's the one! Thank you.", "Miller")
        state.flags.returned = true
        rpg.finish("thanked")
    else
        rpg.say("I last had it among the trees, to the north-east.", "Miller")
    end
end

return scenes
