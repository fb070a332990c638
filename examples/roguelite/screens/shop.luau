-- A shelf of buttons for each category, and a card that tells of the one with the focus.
local records = require("../records")
local run = require("../run")
local scenery = require("../scenery")
local upgrades = require("../upgrades")

const CATEGORIES: { [string]: Text } = {
    character = i18n.t("Hen"),
    weapon = i18n.t("Eggs"),
    survival = i18n.t("Survival"),
    risk_reward = i18n.t("Risks"),
    cosmetic = i18n.t("Looks"),
}
const DEMANDS = {
    level_reached = "Locked until you reach level {value}.",
    coins_collected = "Locked until you collect {value} coins in all.",
    deaths = "Locked until you lose {value} runs.",
    enemies_stunned = "Locked until you stun {value} creatures.",
    achievement = 'Locked until you earn "{value}".',
}
const GREEN, GOLD, RED, FAINT = "#7ccf52", "#ffd24a", "#f59ab0", "#a8929a"

local function demandOf(upgrade: upgrades.Upgrade): any
    local unlock = upgrade.unlock[1]
    local value = unlock.value
    for _, each in achievements.all do
        value = if each.name == unlock.value then each.title else value
    end
    return i18n.t(DEMANDS[unlock.type], { value = value })
end

-- A word for its button, a sentence for its card, and their colour.
local function standingOf(upgrade: upgrades.Upgrade): (any, any, string)
    local isOn = upgrades.bought()[upgrade.id]
    if isOn then
        return i18n.t("on"), i18n.t("In use. Choose it to switch it off."), GREEN
    elseif isOn == false then
        return i18n.t("off"), i18n.t("Yours. Choose it to switch it on."), FAINT
    elseif not upgrades.isUnlocked(upgrade) then
        return upgrade.price, demandOf(upgrade), FAINT
    end
    local color = if records.get("purse") >= upgrade.price then GOLD else FAINT
    return upgrade.price, i18n.t("It costs {price}.", { price = upgrade.price }), color
end

local function leave()
    stages.go("title")
end

local function descend()
    run.begin()
    stages.go("play")
end

return function()
    screen.fade, camera.bounds = 0, nil
    camera.teleport(screen.width / 2, screen.height / 2)
    scenery.backdrop(1, screen.width, screen.height)
    local purse = ui.label({ text = records.get("purse"), color = GOLD, scale = 4 / 3 })
    local picture, name = ui.image({ w = 48, h = 48 }), ui.label({ color = GOLD, grow = 1 })
    local description, tradeoff, standing = ui.label(""), ui.label({ color = RED }), ui.label("")
    local redraws, told = {}, nil

    local function tellOf(upgrade: upgrades.Upgrade)
        told = upgrade
        picture.image, name.text, description.text = upgrade.icon, upgrade.name, upgrade.description
        tradeoff.text, tradeoff.visible = upgrade.tradeoff or "", upgrade.tradeoff ~= nil
        standing.text, standing.color = select(2, standingOf(upgrade))
    end

    local function choose(upgrade: upgrades.Upgrade)
        local isNew = upgrades.bought()[upgrade.id] == nil
        if not upgrades.choose(upgrade) then
            sound.play("refuse")
        elseif isNew then
            sound.play("purchase")
        end
        purse.text = records.get("purse")
        tellOf(upgrade)
        for _, redraw in redraws do
            redraw()
        end
    end

    local function ware(upgrade: upgrades.Upgrade): any
        local tag = ui.label({ scale = 2 / 3, align = "center" })
        local button = ui.button({
            name = upgrade.id,
            image = if upgrades.isUnlocked(upgrade) then upgrade.icon else "art/icons/lock.png",
            w = 44,
            h = 38,
            pressed = function()
                choose(upgrade)
            end,
            update = function(own: any)
                if own.focused and told ~= upgrade then
                    tellOf(upgrade)
                end
            end,
        })
        local function redraw()
            local word, _, color = standingOf(upgrade)
            tag.text, tag.color, button.color = word, color, if color == GREEN then "#2f6b45" else nil
        end
        table.insert(redraws, redraw)
        redraw()
        return ui.column({ gap = 1, button, tag })
    end

    local shelves = ui.column({ gap = 2 })
    for category, label in CATEGORIES do
        local shelf = ui.row({ gap = 4, ui.label({ label, w = 70 }) })
        for _, upgrade in data.upgrade do
            if upgrade.category == category then
                shelf:add(ware(upgrade))
            end
        end
        shelves:add(shelf)
    end

    local heading = ui.row({
        gap = 2,
        ui.label({ "The Feed Store", scale = 4 / 3, color = GOLD, grow = 1 }),
        ui.image({ image = "art/icons/coin.png" }),
        purse,
    })
    local card = ui.column({
        grow = 1,
        ui.row({ picture, name }),
        description,
        tradeoff,
        ui.column({ grow = 1 }),
        standing,
        ui.row({
            ui.button({ "New run", grow = 1, pressed = descend }),
            ui.button({ "Title", grow = 1, pressed = leave }),
        }),
    })
    ui.column({
        anchor = "center",
        w = 620,
        modal = true,
        closable = true,
        plate = true,
        padding = 16,
        heading,
        ui.row({ gap = 16, shelves, card }),
    }):wait()
    leave()
end
