-- The ending: the lamp is lit, the boats come home, and the voyage is counted up.
local chart = require("../chart")
local effects = require("../effects")
local scenery = require("../scenery")

const COLORS = { "#ff6b81", "#ffd43b", "#63e6be", "#74c0fc", "#d59bff" }
local vars = state.vars

local cube = { x = -6, y = 4 }
assert(things.find("start")):teleport(cube)
player:teleport(cube)
player.speed = 0
chart.build([[
   #####
 ###,,,###
##T,,L,,,##
#,,,,,,,T,#
###########
 ####@####
  #######
]])
scenery.fish("#3bf0d030")

wait(1)
local tower = things.find("tower") :: Thing
local lamp = things.new("group", { x = tower.x, y = tower.y - 4.75, depth = 8 })
things.new("rect", { parent = lamp, w = 1, h = 0.7, color = "#fff3bf" })
things.new("glow", { parent = lamp, w = 9, h = 9, color = "#ffd166", alpha = 0.6 })
local beams = things.new("canvas", { parent = lamp, blend = "add", spin = 24, rotation = -50, depth = -3 })
for spread = 1, 6 do
    beams:polygon({ 0, 0, 40, -spread, 40, spread }, "#ffd1660e")
    beams:polygon({ 0, 0, -40, -spread, -40, spread }, "#ffd1660e")
end
effects.pop(lamp, 0)
camera.flash(0.5, 0.8, "#fff3bf")
sound.play("@powerup")

level.beat:connect(function(beat: number)
    effects.firework(random.number(-12, 12), random.number(-6.5, -4.5), COLORS[beat % #COLORS + 1])
    sound.play("bump", { volume = 0.3, pitch = 1.5 })
    player:tween({ y = cube.y - 0.4 }, 0.15, "quad"):wait()
    player:tween({ y = cube.y }, 0.15, "quad", "in")
end)
for i = 1, 3 do
    scenery.boat(i * 4 - 1, 6.2 - i % 2 * 0.5, COLORS[i])
end

local mishaps = game.tries - (vars.firstTry or 1)
local best = math.max(profile.get("coins") or 0, vars.coins)
profile.set("coins", best)
local lines: { { x: number?, y: number, text: string, size: number?, color: string?, rich: boolean? } } = {
    { text = "The light is lit", y = -2, size = 1.5, color = "#fff3bf" },
    { text = `{vars.coins} of {vars.offered} coins, and your best is {best}`, y = -0.2 },
    { text = if mishaps == 0 then "And not one mishap!" else `Mishaps on the way: {mishaps}`, y = 0.8 },
    { text = "{action:confirm} sails again", rich = true, y = 2.4, size = 0.45, color = "#a5d8ff" },
}
for _, line in lines do
    wait(0.7)
    line.x = 5.5
    effects.pop(things.new("label", line), 0)
    sound.play("@blip")
end

repeat
    local action = input.began:wait()
until action == "confirm"
game.restart()
