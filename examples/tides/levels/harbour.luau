-- The title, which is also where to learn to walk.
local chart = require("../chart")
local scenery = require("../scenery")

local cube = { x = -6, y = 3 }
assert(things.find("start")):teleport(cube)
player:teleport(cube)

chart.build([[
  ######
 ##,,,,##
##,T,,H,#
#,,,,,,,##         #####
#,T,################,,T#
##,###@###o#o#o#o##*####
 #######################
   #######        #####
]])
scenery.boat(11.3, -3.6, "#ffd43b")
scenery.boat(-8, -4.3, "#ff8787")
scenery.fish("#0b163038")
things.new("glow", { x = 9, y = -8, w = 44, h = 26, color = "#ff9a62", alpha = 0.6, depth = -24 })

-- Each letter bobs on a beat of its own.
local letters = {}
for i, x in { -3.9, -2.15, -0.15, 2.05, 3.95 } do
    letters[i] =
        things.new("label", { x = x + 2.8, y = -4.4, size = 3.2, text = ("TIDES"):sub(i, i), color = "#fff6e8" })
end
level.beat:connect(function(beat: number)
    local letter = letters[beat % #letters + 1]
    letter:tween({ y = -4.75 }, 0.2, "quad"):wait()
    letter:tween({ y = -4.4 }, 0.9, "bounce")
end)
things.new("label", { x = 2.8, y = -2.3, text = "The lighthouse is dark. Reach it by nightfall." })
things.new("label", {
    x = 1.8,
    y = 0.7,
    size = 0.45,
    rich = true,
    text = "{action:move} steers. Stay dry.",
    color = "#ffe9b8",
})
things.new("label", { x = 2.8, y = 6.5, size = 0.45, rich = true, text = "{action:menu} pauses and saves." })
