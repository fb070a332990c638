local adventure = require("@clew/adventure")

local function tell(words)
    return Step.call(print, words)
end

local ada = adventure.character({ name = "ada", start = { 100, 100 }, playable = true })
local bo = adventure.character({ name = "bo", playable = "met", hotspot = { talk = Step.setFlag("met") } })
local lamp = adventure.item({ name = "lamp" })

local hall = adventure.scene({
    name = "hall",
    enter = tell("enter hall"),
    leave = tell("leave hall"),
    triggers = {
        { when = "bell", run = tell("rang") },
        { when = "bell", run = tell("rang once"), once = true },
    },
    ambience = function()
        while true do
            state.vars.drips = (state.vars.drips or 0) + 1
            wait()
        end
    end,
})
local attic = adventure.scene({
    name = "attic",
    enter = tell("enter attic"),
    actors = { { character = bo, at = { 50, 60 }, facing = "left" } },
    exits = { { to = hall, walkTo = { 7, 8 } }, { to = "map", arrive = { 1, 2 } } },
})
hall:leads({ { to = attic, needs = "ladder", blocked = tell("too high"), side = "back" } })
adventure.scene({
    name = "map",
    actors = {},
    exits = { { side = "near" } },
    derived = function(self)
        local pins = {}
        for _, scene in adventure.scenes do
            for _, exit in scene.exits do
                if exit.to == self then
                    table.insert(pins, { to = scene })
                end
            end
        end
        return pins
    end,
})
adventure.setup({
    scene = hall,
    player = ada,
    start = tell("start"),
    finale = tell("finale"),
    exitLook = "To {target}.",
})

adventure.perform() --> enter hall
--> start
--> finale
adventure.perform("go attic") --> too high
adventure.perform("look exit:attic")
print(ui.lines[#ui.lines].text) --> To attic.

for _ = 1, 2 do
    state.flags.bell = true
    wait(0.1)
    state.flags.bell = false
    wait(0.1)
end --> rang
--> rang once
--> rang

state.flags.ladder = true
adventure.give(lamp)
adventure.perform("go attic") --> leave hall
--> enter attic
local drips = state.vars.drips
print(ada.x, ada.y, bo.present, bo.facing, adventure.previous.name, state.visits(attic)) --> 7 8 true left hall 1
adventure.perform("go map")
print(ada.present, table.concat(adventure.hotspots, ","), drips == state.vars.drips) --> false exit:back,exit:attic true
adventure.perform("go back") --> enter attic

adventure.perform("talk bo")
adventure.perform("become bo")
print(adventure.player.name, #adventure.inventory, ada.items[1].name, ada.present) --> bo 0 lamp true
state.flags.bell = true
adventure.perform("go hall") --> enter hall
--> rang
--> rang once
print(ada.present) --> false
adventure.perform("become ada") --> leave hall
--> enter attic
print(adventure.here.name, bo.present, adventure.has(lamp)) --> attic false true
bo:place(attic, 5, 5)
print(bo.present, bo.x) --> true 5
