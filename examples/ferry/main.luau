-- The Last Ferry, a visual novel. story.yarn tells it; this file has its pictures, its cast and its endings.

local novel = require("@clew/novel")
local story = require("@clew/story")

const FACES = { "calm", "glad", "sad" }

-- Version 1 was not told in Yarn. Its saves go on from the start of their chapter.
state.migrate(2, function(saved)
    saved.fresh = true
end)

story.boxStyle.y = 8
sound.music("tide")

novel.start({
    backdrops = {
        pier = { image = "art/pier.png", title = i18n.t("The pier") },
        crossing = { image = "art/crossing.png", title = i18n.t("The crossing") },
        landing = { image = "art/landing.png", title = i18n.t("Gannet Light") },
        dawn = { image = "art/dawn.png", title = i18n.t("The way back") },
    },
    -- At that height a figure's pixels are as large as a backdrop's.
    cast = {
        Nell = { image = "art/nell.png", faces = FACES, color = "#ffd866", height = 0.7 },
        Osk = { image = "art/osk.png", faces = FACES, color = "#7fd4f0", height = 0.7 },
    },
    endings = {
        {
            node = "Ashore",
            title = i18n.t("Ashore"),
            text = i18n.t("The ferry went back empty that night."),
            image = "art/landing.png",
        },
        {
            node = "Letters",
            title = i18n.t("Until April"),
            text = i18n.t("The keeper read until the oil ran out."),
            image = "art/dawn.png",
        },
    },
    title = {
        image = "art/title.png",
        hint = i18n.t("{action:click} reads on. {action:rollback} goes back. {action:menu} pauses and saves."),
    },
})
