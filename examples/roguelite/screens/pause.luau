local options = require("./options")
local records = require("../records")

local function suspend(menu: any)
    menu:close("suspend")
end

local function giveUp()
    stages.pop()
    stages.push("over")
end

local function showMenu(): any
    local now = state.vars.run
    return ui.menu({
        "Paused",
        body = i18n.t('Level {level} of the seed "{seed}"', { level = now.level, seed = now.seed }),
        items = {
            { "Resume", run = stages.pop },
            { "Settings", items = options },
            { "Suspend the run", run = suspend },
            { "Give up", items = { { "End the run, and keep its coins", run = giveUp } } },
        },
    })
end

-- A suspended run is an ordinary save, made in this very menu. It goes on once, and is then gone.
local function saveAndLeave()
    local slot = records.freeSlot()
    game.saved:connect(function(name: string)
        if name == slot then
            game.restart()
        end
    end)
    game.loaded:once(function()
        game.erase(slot)
    end)
    game.save(slot)
end

return function()
    while showMenu():wait() == "suspend" do
        saveAndLeave()
    end
    stages.pop()
end
