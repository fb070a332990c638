-- The menu, over a room of the cave. It returns when a game is to begin.
local screens = require("@clew/screens")
local party = require("../party")
local scenery = require("../scenery")

const HINT = "{action:move} walks. {action:attack} strikes, {action:dash} dashes.\n{action:menu} pauses and saves."

local function hasSaves(): boolean
    return #game.slots > 0
end

return function(actions: { [string]: string })
    state.place = "title"
    scenery.build("cave.ldtk#Title")
    local logo = ui.image({ image = "art/logo.png", anchor = "top", y = 22 })
    things.new("glimmer", { x = screen.width / 2, y = 70, radius = 150, color = "#ff8040", intensity = 0.7 })
    screen.fadeIn(0.6)

    local function playTogether(menu: Menu)
        if party.invite() then
            menu:close()
        end
    end
    ui.menu({
        plain = true,
        closable = false,
        under = logo,
        items = {
            {
                "One player",
                run = function(menu: Menu)
                    menu:close()
                end,
            },
            { "Two players", run = playTogether },
            { "Load", items = screens.loadRows, when = hasSaves },
            {
                "Controls",
                items = function()
                    return screens.controlRows(actions)
                end,
            },
            { "Quit", run = game.quit },
        },
        update = function(menu: Menu)
            menu.anchor, menu.footer =
                if menu.depth == 0 then "bottom" else "center", if menu.depth == 0 then HINT else ""
        end,
    }):wait()
end
