-- Hearts, keys, the room's name and the Warden's health.
local minimap = require("./minimap")

local vars = state.vars

local function icon(clip: string, x: number, y: number): Thing
    return things.new("prop", { layer = "hud", clip = clip, x = x, y = y })
end

local function showHeart(player: number, number: number)
    local heart = icon("heart", number * 9, player * 9)
    heart.color = if player == 2 then "#5080ff" else "white"
    heart.addColor = if player == 2 then "#002870" else "black"
    time.ticked:connect(function()
        local left = vars.health[player] - (number - 1) * 2
        heart.visible = player <= vars.players and number * 2 <= vars.maxHealth
        heart:play(if left >= 2 then "heart" elseif left == 1 then "halfHeart" else "noHeart")
    end)
end

return function()
    minimap.show()
    for number = 1, 5 do
        showHeart(1, number)
        showHeart(2, number)
    end
    local keys = { icon("key", 62, 10), icon("key", 71, 10) }
    local name = ui.label({ anchor = "top", y = 2, shadow = true, color = "#b4bcd0" })
    local boss = ui.bar({ anchor = "bottom", y = 8, w = 160, h = 6, color = "#f28b3a", visible = false })
    time.ticked:connect(function()
        for number, key in keys do
            key.visible = number <= vars.keys
        end
        name.text = state.placeTitle
        local warden = things.find("warden")
        boss.visible = warden ~= nil and warden:is("enemy")
        boss.value = if warden then warden.data.health / warden.data.maxHealth else 0
    end)
end
