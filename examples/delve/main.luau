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

-- Whatever a scene makes is in one scope, which stands still as the picture fades, and leaves nothing behind.
local function scene(action: (...any) -> any, ...: any): any
    local scope, result = Scope.new(), nil
    local playing = scope:spawn(function(...: any)
        result = action(...)
    end, ...)
    playing:wait()
    scope.paused = true
    if screen.fade < 1 then
        screen.fadeOut(0.15):wait()
    end
    scope:close()
    return result
end

local function restart()
    game.restart()
end

local function delve()
    local leave = { "Title screen", items = { { "Leave without saving", run = restart } } }
    screens.pause({ actions = ACTIONS, rows = { party.row, leave } })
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
