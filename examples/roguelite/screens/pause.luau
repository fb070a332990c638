local options = require("./options")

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

return function()
    -- A suspended run is an ordinary save, made in this very menu. It goes on once, and is then gone.
    game.saved:connect(function()
        game.restart()
    end)
    game.loaded:connect(function()
        game.erase("run")
    end)
    while showMenu():wait() == "suspend" do
        game.save("run")
    end
    stages.pop()
end
