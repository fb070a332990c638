-- Sandbars come and go with the song. Each darkens and trembles for a beat before it sinks.
local chart = require("../chart")
local effects = require("../effects")
local scenery = require("../scenery")

const BEAT = 60 / level.bpm
const GRACE = 0.15 -- Seconds that a sinking bar still carries the cube.

-- A kind of bar that rises on beat `first` of every `period`, and stays up for all but the last `sunk` of them.
local function bars(first: number, period: number, sunk: number, color: string): (chart.Box) -> ()
    return function(box: chart.Box)
        local bar = things.new("floor", { x = box.x, y = box.y, w = box.w, h = box.h, color = color })
        level.beat:connect(function(beat: number)
            local left = period - sunk - (beat - first) % period
            if left == period - sunk then
                bar:tag("floor")
                bar.color = color
                bar:tween({ alpha = 1 }, 0.12)
                effects.ring(bar, "#ffffffb0", 3, -22)
            elseif left == 1 then
                bar:tween({ color = "#8fb5a8" }, BEAT)
                for i = 1, 6 do
                    bar:tween({ rotation = if i == 6 then 0 else 1.5 - i % 2 * 3 }, BEAT / 7):wait()
                end
            elseif left <= 0 then
                bar:tween({ alpha = 0.2 }, GRACE * 1.5)
                wait(GRACE)
                bar:untag("floor")
            end
        end)
    end
end

const ISLANDS = [[
                                                                           ####
                                   ####                     aaabbb        ##T,##
  #####                           ##T,##                    aaabbb        #,,,,#
 ##,T,##         ####             #,,,,#                    aaabbb        ######
##,,,,,##       ##,T##            ######            ###  aaabbbaaabbb     ##o###
#,T,#####aaaaaaa######bbbaaabbb#########aaabbb     ##,T# aaabbbaaabbb    ########
#,,##@###aaaaaaa######bbbaaabbb#####F###aaabbb     ##### aaabbbaaabbb    ########
#########aaaaaaa##o###bbbaaabbb#########aaabbb     ######bbbaaabbbaaabbbb###F####
 #######         ####    bbb      ######   aaabbb####F###bbbaaabbbaaabbbb#######
   ####                  bbb       ####    aaabbb########bbbaaabbbaaabbbb######
                         bbb               aaabbb#######    bbbaaa          ccc
                                                   ####     bbbaaa          ccc
                                                            bbbaaa          ccc
                                                                            dddcccddd       #####
                                                                            dddcccddd      ##,T,##
                                                                            dddcccddd      #,,,,T#
                                                                                  cccdddccc#######
                                                                                  cccdddccc###*###
                                                                                  cccdddccc#######
                                                                                            #####
]]
chart.build(ISLANDS, {
    wet = "abcd",
    legend = {
        a = bars(0, 8, 2, "#ffcf9c"),
        b = bars(4, 8, 2, "#ffab8a"),
        c = bars(0, 4, 1, "#ffc9d6"),
        d = bars(2, 4, 1, "#ff9fb6"),
    },
})
-- A chart has one character to a tile, so it cannot show the coins that lie on the bars.
for _, at in { { 7, 0 }, { 21, 0 }, { 21, 3 }, { 39, 0 }, { 56, -4 }, { 59, -4 }, { 59, 5 }, { 75, 8 }, { 81, 11 } } do
    things.new("coin", { x = at[1], y = at[2] })
end
scenery.boat(12, 5.5, "#ff8787")
scenery.boat(44, -4, "#ffd43b")
scenery.boat(68, 10, "#b197fc")
scenery.fish("#06506b50")
