-- Saws cross their rails on the beat, and the mill's sails make a quarter turn to every bar.
local chart = require("../chart")
local effects = require("../effects")
local scenery = require("../scenery")

const BEAT = 60 / level.bpm

-- A saw that sets off along its rail on every second beat. `side` is the end that it makes for first.
local function rails(side: number): (chart.Box) -> ()
    return function(box: chart.Box)
        local reachX, reachY = (box.w - 1) / 2 * side, (box.h - 1) / 2 * side
        things.new("deco", { x = box.x, y = box.y, w = box.w - 0.7, h = box.h - 0.7, color = "#8a6f48" })
        local saw = things.new("saw", { x = box.x - reachX, y = box.y - reachY, w = 1.8, h = 1.8, hit = 0.7 })
        level.beat:connect(function(beat: number)
            if beat % 2 == 0 then
                local way = 1 - beat % 4
                saw:tween({ x = box.x + reachX * way, y = box.y + reachY * way }, BEAT, "sine", "inOut"):wait()
                effects.pop(saw, 1.15)
            end
        end)
    end
end

-- Four sails. `way` is 1 for clockwise.
local function mills(way: number): (chart.Box) -> ()
    return function(box: chart.Box)
        things.new("circle", { x = box.x, y = box.y, radius = 5.3, color = "#8a6f4826", depth = -14 })
        local hub = things.new("group", { x = box.x, y = box.y, rotation = 45, spin = way * 90 / (4 * BEAT) })
        for angle = 90, 360, 90 do
            local arm = things.new("group", { parent = hub, rotation = angle })
            things.new("block", { parent = arm, x = 2.9, w = 4.6, h = 0.8, hit = { w = 4.3, h = 0.5 } })
            for x = 2, 4.5, 1.2 do
                things.new("deco", { parent = arm, x = x, y = -0.06, w = 0.7, h = 0.4, color = "#fff6e8", depth = 13 })
            end
        end
        things.new("saw", { x = box.x, y = box.y, w = 2.2, h = 2.2, hit = 0.9 })
    end
end

const ISLANDS = [[
                                        #######
                              ####     ####o####
  #####                      ##T,##   ###########      ####
 ##,T,##                     #,,,,#   ###########     ##H,##
##,,,H,#####v####^####v####  ######   ###########     #,,,T#
#,T,########v####^####v######################################
#,,##@######v#o##^##o#v########F###########X############F####
############v####^####v######################################
 ###########v####^####v####  ######   ###########     ##o###
   ####                       ####    ###########     #####
                                      ###########     >>>>>
                                       ####o####      #####
                                        #######       ##o##
                                                      <<<<<
                 #######    #######                   #####
                ####o####  ####o####                  ##o##
      ####     ######################      ####       >>>>>
     ##T,##    ######################     ##,T##      #####
    ##,,,T#    ######################     ######     #######
    #####################################################,T#
    ###*############X##########Y############F####o#o#####,,#
    ########################################################
     #####     ######################     ######      #####
               ######################      ####
               ######################
                ####o####  ####o####
                 #######    #######
]]
chart.build(ISLANDS, {
    legend = { v = rails(1), ["^"] = rails(-1), [">"] = rails(1), ["<"] = rails(-1), X = mills(1), Y = mills(-1) },
})
scenery.boat(20, 6, "#ffd43b")
scenery.boat(36, 9, "#ff8787")
scenery.fish("#06403c50")
