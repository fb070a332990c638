-- The menu, over a room of the cave. It returns when a game is to begin.
local screens = require("@clew/screens")
local party = require("../party")
local scenery = require("../scenery")

local function hasSaves(): boolean
    return #game.slots > 0
end

return function(actions: { [string]: string })
    state.place = "title"
    scenery.build("cave.ldtk#Title")
    things.new("sprite", { layer = "hud", image = "art/logo.png", x = screen.width / 2, y = 56 })
    things.new("glimmer", { x = screen.width / 2, y = 70, radius = 150, color = "#ff8040", intensity = 0.7 })
    ui.label({ "Sword: Space or Z    Dash: Shift or X", anchor = "bottom", y = 3, shadow = true, color = "#b4bcd0" })
    screen.fadeIn(0.6)

    local function playTogether(menu: Menu)
        if party.invite() then
            menu:close()
        end
    end
    ui.menu({
        plain = true,
        closable = false,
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
            menu.anchor, menu.y = if menu.depth == 0 then "top" else "center", if menu.depth == 0 then 92 else 0
        end,
    }):wait()
end
