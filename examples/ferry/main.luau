-- The Last Ferry, a story with no map. story.mwl tells it; this file has the screens around it.

local rpg = require("@clew/rpg")
local screens = require("@clew/screens")

const ENDINGS = { ashore = "Ashore", letters = "Until April" }

local function readBack()
    stages.push(function()
        ui.chatLog({ anchor = "center", wShare = 0.8, hShare = 0.8, layer = 500, modal = true, closable = true }):wait()
        stages.pop()
    end)
end

rpg.finished:connect(function(ending: string)
    ui.endCard({ "One of two endings.", title = ENDINGS[ending], color = "#0e1030b0" }).pressed:wait()
    game.restart("title")
end)

sound.music("tide")
screens.pause({ rows = { { "Read back", run = readBack } } })
screens.title({
    hint = "{action:click} turns the page. {action:menu} pauses and saves.",
    image = "art/pier.png",
    start = function()
        state.vars.chapter = 1
    end,
})
