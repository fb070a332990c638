-- What is shown over a level.
local pickups = require("../pickups")
local run = require("../run")
local scenery = require("../scenery")

const ICON = 32

local function icon(image: string): any
    return ui.image({ image = image, w = ICON, h = ICON })
end

local function showBelongings(now: run.Run)
    local hearts, eggs = {}, {}
    local shelf = ui.row({ x = 4, y = 2, gap = 0 })
    for i = 1, now.maxHp do
        hearts[i] = icon("art/icons/heart.png")
        shelf:add(hearts[i])
    end
    for slot in now.cooldowns do
        eggs[slot] = icon("art/icons/big_egg.png")
        shelf:add(eggs[slot])
    end
    shelf.update = function()
        for i, heart in hearts do
            heart.alpha = if now.hp >= i then 1 else 0.25
        end
        for slot, left in now.cooldowns do
            eggs[slot].alpha = if left == 0 then 1 else 0.55 - left * 0.45
        end
    end
end

local function showScore(now: run.Run)
    local coins, score = ui.label({ shadow = true }), ui.label({ shadow = true, scale = 4 / 3, w = 90, align = "end" })
    local combo, bar =
        ui.label({ shadow = true, color = "#ffd24a" }), ui.bar({ w = 70, h = 4, max = run.COMBO_SECONDS })
    ui.row({
        anchor = "topRight",
        x = 10,
        y = 2,
        gap = 0,
        icon("art/icons/coin.png"),
        coins,
        score,
        update = function()
            coins.text, score.text = `{now.coinsInLevel - now.coinsLeft}/{now.coinsInLevel}`, now.score
        end,
    })
    ui.column({
        anchor = "topRight",
        x = 10,
        y = 32,
        gap = 0,
        align = "end",
        combo,
        bar,
        when = function(): boolean
            return now.combo > 1
        end,
        update = function()
            combo.text, bar.value = i18n.t("Combo ×{count}", { count = now.combo }), now.comboTime
        end,
    })
end

local function showPower(now: run.Run)
    local picture, bar = icon("art/icons/shield.png"), ui.bar({ w = 80, h = 6 })
    ui.row({
        x = 4,
        y = 32,
        gap = 2,
        picture,
        bar,
        when = function(): boolean
            return now.power ~= nil
        end,
        update = function()
            local power = pickups.POWERS[now.power :: string]
            picture.image, bar.color, bar.value = power.icon, power.color, now.powerTime / power.seconds
        end,
    })
end

local function showBanner(now: run.Run)
    local values = { number = now.level, name = scenery.depthOf(now.level).name }
    local banner = ui.column({
        anchor = "bottom",
        y = 10,
        gap = 0,
        plate = true,
        padding = 12,
        align = "center",
        ui.label({ i18n.t("Level {number}: {name}", values), color = "#ffd24a" }),
        now.level == 1 and ui.label({ "Take every coin to open the way down.", scale = 2 / 3 }),
        now.level == 1 and ui.label({
            "{action:move} runs. {action:jump} jumps. {action:throw} throws an egg, which stuns.",
            scale = 2 / 3,
        }),
        now.level == 1 and now.stats.enable_dash > 0 and ui.label({ "{action:dash} dashes.", scale = 2 / 3 }),
        now.level == 1 and ui.label({ "{action:menu} pauses, or suspends the run for later.", scale = 2 / 3 }),
    })
    wait(if now.level == 1 then 4 else 1.6)
    banner:tween({ alpha = 0 }, 0.4):wait()
    banner:close()
end

return function()
    local now: run.Run = state.vars.run
    things.new("prop", { image = "art/brow.png", layer = "shade", originX = 0, originY = 0, w = screen.width, h = 56 })
    ui.label({ i18n.t("Level {number}", { number = now.level }), anchor = "top", y = 9, shadow = true })
    showBelongings(now)
    showScore(now)
    showPower(now)
    task.spawn(showBanner, now)
end
