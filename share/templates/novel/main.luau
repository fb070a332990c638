-- A visual novel. story.yarn tells it; this file has its pictures, its cast and its endings.

local novel = require("@clew/novel")
local story = require("@clew/story")

function story.commands.shake() -- <<shake>>
    camera.shake()
end

novel.start({
    backdrops = {
        pier = { image = "art/pier.png", title = i18n.t("The pier") },
        sea = { image = "art/crossing.png", title = i18n.t("At sea") },
    },
    cast = {
        Nell = { image = "art/nell.png", faces = { "calm", "glad", "sad" }, color = "#ffd866", height = 0.7 },
    },
    endings = {
        { node = "Aboard", title = i18n.t("Aboard"), image = "art/crossing.png" },
        { node = "Behind", title = i18n.t("Left behind"), image = "art/pier.png" },
    },
    title = {
        image = "art/title.png",
        hint = i18n.t("{action:click} reads on. {action:rollback} goes back. {action:menu} pauses and saves."),
    },
})
