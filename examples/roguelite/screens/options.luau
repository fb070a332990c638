-- The rows of the settings, for the title and the pause screen.
local screens = require("@clew/screens")
local records = require("../records")

const ACTIONS = {
    left = i18n.t("Left"),
    right = i18n.t("Right"),
    up = i18n.t("Up"),
    down = i18n.t("Down"),
    jump = i18n.t("Jump"),
    throw = i18n.t("Throw"),
    dash = i18n.t("Dash"),
}

local function volume(label: any, key: string): screens.Row
    return {
        label,
        amount = (settings :: any)[key],
        adjust = function(by: number)
            (settings :: any)[key] = math.clamp(math.round((settings :: any)[key] * 10 + by) / 10, 0, 1)
        end,
    }
end

local function switch(label: any, isOn: boolean, set: (on: boolean) -> ()): screens.Row
    return {
        label,
        value = if isOn then i18n.t("On") else i18n.t("Off"),
        adjust = function()
            set(not isOn)
        end,
    }
end

local function controlRows(): { screens.Row }
    return screens.controlRows(ACTIONS)
end

local function keep(menu: any)
    menu:back()
end

local function erase()
    records.erase()
    game.restart()
end

return function(): { screens.Row }
    return {
        volume(i18n.t("Music"), "musicVolume"),
        volume(i18n.t("Sounds"), "soundVolume"),
        switch(i18n.t("Screen shake"), settings.get("screenShake") ~= false, function(on: boolean)
            settings.set("screenShake", on)
        end),
        switch(i18n.t("Show frame rate"), settings.showFrameRate, function(on: boolean)
            settings.showFrameRate = on
        end),
        switch(i18n.t("Fullscreen"), settings.fullscreen, function(on: boolean)
            settings.fullscreen = on
        end),
        { "Controls", items = controlRows },
        {
            "Erase progress",
            when = stages.current == "title",
            body = "Your coins, upgrades, scores and achievements will be gone for good.",
            items = { { "Keep them", run = keep }, { "Erase everything", run = erase } },
        },
    }
end
