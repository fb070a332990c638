-- Pluck, a roguelite platformer. This file joins the screens; play.luau is one level.
local play = require("./play")
local scenery = require("./scenery")
local hud = require("./screens/hud")
local over = require("./screens/over")
local pause = require("./screens/pause")
local shop = require("./screens/shop")
local title = require("./screens/title")

local function descend()
    local now = state.vars.run
    state.place = `Level {now.level}`
    sound.music("descent", { fade = 0.5 }).pitch = scenery.depthOf(now.level).pitch
    game.askDate()
    game.dated:connect(function(date: string)
        now.date = date:sub(1, 10)
        profile.set("last_played", date:sub(1, 16))
    end)
    hud()
    ui.key({
        action = "menu",
        when = function(): boolean
            return now.hp > 0
        end,
        pressed = function()
            stages.push("pause")
        end,
    })
    play()
    if now.hp > 0 then
        stages.go("play")
    else
        stages.push("over")
    end
end

-- The music begins at half its volume, under the sounds.
if not settings.get("mixed") then
    settings.set("mixed", true)
    settings.musicVolume = math.min(settings.musicVolume, 0.5)
end

stages.define({ name = "title", enter = title, music = "coop", fade = 0.2 })
stages.define({ name = "shop", enter = shop, music = "coop", fade = 0.2 })
stages.define({ name = "play", enter = descend, fade = 0.2 })
stages.define({ name = "pause", enter = pause })
stages.define({ name = "over", enter = over, music = "coop" })
stages.go("title")
