-- Delve, an action adventure for one or two players. This file leads from the title, through the rooms, to the end.
local effects = require("@clew/effects")
local screens = require("@clew/screens")
local party = require("./party")
local room = require("./room")
local showEnding = require("./screens/ending")
local showHud = require("./screens/hud")
local showTitle = require("./screens/title")

const ACTIONS = { left = "Left", right = "Right", up = "Up", down = "Down", attack = "Sword", dash = "Dash" }

local grade = effects.grade({ vignette = 0.3 })
screen.layer(
    "world",
    { sortByY = true, effects = { effects.bloom({ threshold = 0.8, strength = 0.5, radius = 8 }), grade } }
)
sound.bus("sound", { reverb = 0.2 })

-- Whatever a scene makes is in one scope, so nothing of it is left afterward.
local function scene(action: (...any) -> any, ...: any): any
    local scope, result = Scope.new(), nil
    local playing = scope:spawn(function(...: any)
        result = action(...)
    end, ...)
    playing:wait()
    scope:close()
    return result
end

local function delve()
    screens.pause({
        actions = ACTIONS,
        rows = { party.row, { "Start again", items = { { "Yes", run = game.restart } } } },
    })
    party.welcome()
    showHud()
    local entrance: room.Entrance = { file = "cave.ldtk#Mouth" }
    while not state.flags.won do
        entrance = scene(room.play, entrance, grade) or entrance
    end
end

party.gather()
sound.music("cave")
scene(showTitle, ACTIONS)
scene(delve)
scene(showEnding)
game.restart()
