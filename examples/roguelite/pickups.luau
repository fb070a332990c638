-- Coins and power-ups. What a power does is where it matters: look for state.vars.run.power.
local effects = require("./effects")
local run = require("./run")
local scenery = require("./scenery")

local pickups = {}

export type Power = { name: string, icon: string, seconds: number, color: string }

pickups.POWERS = {
    shield = { name = "Shield", icon = "art/icons/shield.png", seconds = 30, color = "#7ed4f5" },
    magnet = { name = "Magnet", icon = "art/icons/magnet.png", seconds = 20, color = "#e5453f" },
    clock = { name = "Slow foes", icon = "art/icons/clock.png", seconds = 15, color = "#ffd24a" },
    coffee = { name = "Coffee", icon = "art/icons/coffee.png", seconds = 15, color = "#c08850" },
    infinity = { name = "Endless eggs", icon = "art/icons/infinity.png", seconds = 15, color = "#7ccf52" },
    ghost = { name = "Ghost", icon = "art/icons/ghost.png", seconds = 10, color = "#b985ee" },
} :: { [string]: Power }

const COIN_WORTH = 5 -- In the first depth. It is twice that in the second, and so on.
const MAGNET_RANGE = 150

things.define("coin", "sprite", { image = "art/props.png", clip = "coin", tags = "coin", hit = { w = 20, h = 20 } })

function pickups.placePower(id: string, x: number, y: number): Thing
    local power = pickups.POWERS[id]
    local item = things.new("sprite", { image = power.icon, x = x, y = y, tags = "powerup", data = { power = id } })
    things.new("glow", { parent = item, w = 90, h = 90, color = power.color, alpha = 0.5, depth = -0.5 })
    item:spawn(function()
        while true do
            item:tween({ y = y - 6 }, 0.6, "sine", "inOut"):wait()
            item:tween({ y = y }, 0.6, "sine", "inOut"):wait()
        end
    end)
    return item
end

function pickups.take(item: Thing)
    local now: run.Run = state.vars.run
    if item:is("coin") then
        now.coins += 1
        now.pay += COIN_WORTH * math.ceil(now.level / scenery.LEVELS_PER_DEPTH) * now.stats.coin_multiplier
        now.coinsLeft -= 1
        run.chain(item, 10)
        effects.sparkle(item)
        sound.play("coin", { pitch = 2 ^ (math.min(now.combo - 1, 12) / 12) })
    else
        local power = pickups.POWERS[item.data.power]
        now.power, now.powerTime = item.data.power, power.seconds
        effects.say(item, power.name, power.color)
        effects.stars(item)
        sound.play("powerup")
    end
    item:destroy()
end

function pickups.attract(hen: Thing)
    if state.vars.run.power == "magnet" then
        for _, coin in things.inCircle(hen, MAGNET_RANGE, "coin") do
            -- Once it has begun to move it comes all the way, so none is left inside the rock.
            coin.data.pull = coin.data.pull
                or coin:spawn(function()
                    while true do
                        coin:launch(coin:angleTo(hen), 480)
                        wait()
                    end
                end)
        end
    end
end

return pickups
