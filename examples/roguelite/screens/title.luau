-- The menu, over a level that the kit's search plays by itself.
local screens = require("@clew/screens")
local effects = require("../effects")
local hens = require("../hen")
local levels = require("../level")
local records = require("../records")
local run = require("../run")
local scenery = require("../scenery")
local upgrades = require("../upgrades")
local options = require("./options")

local function wander(round: number)
    local number = round % 3 * 3 + 2
    local made = levels.build(`title {round}`, number)
    local hen = made.hen
    scenery.dress(made.map, number, made.spawns.torch)
    hen.image, hen.controlled = upgrades.stats(upgrades.bought()).plumage, false
    hen.touched:connect(function(coin: Thing)
        effects.sparkle(coin)
        coin:destroy()
    end)
    hens.watch(hen, made.map)
    hen:drive((made.route :: Route).inputs)
    screen.fadeIn(0.4)
    while hen.driven do
        hen:play(hen.pose)
        wait()
    end
    screen.fadeOut(0.4):wait()
end

local function wanderForEver()
    for round = 0, math.huge do
        local scope = Scope.new()
        scope:spawn(wander, round):wait()
        scope:close()
    end
end

local function begin(seed: string?)
    run.begin(seed)
    stages.go("play")
end

local function askForSeed()
    local entry = ui.entry({ "Any words at all", limit = 40, submitted = begin })
    ui.column({
        anchor = "center",
        w = 400,
        modal = true,
        closable = true,
        plate = true,
        padding = 20,
        layer = 510,
        ui.label({ "Play a seed", color = "#ffd24a", align = "center" }),
        ui.label({ "The same words make the same caves for everyone.", align = "center" }),
        entry,
        ui.button({
            "Start",
            pressed = function()
                begin(entry.value)
            end,
        }),
    })
    entry:edit()
end

local function scoreRows(): { screens.Row }
    local rows = {}
    for rank, each in records.highScores() do
        rows[rank] = {
            i18n.t("{rank}.  {score}, level {level}", { rank = rank, score = each.score, level = each.level }),
            value = i18n.verbatim(each.date or ""),
            body = i18n.t('Choose it to play the seed "{seed}".', { seed = each.seed }),
            run = function()
                begin(each.seed)
            end,
        }
    end
    return rows
end

local function statisticRows(): { screens.Row }
    local seconds = records.get("play_time") // 1
    return {
        { "Deepest level", value = records.get("level_reached") },
        { "Levels finished", value = records.get("levels_completed") },
        { "Best combo", value = records.get("best_combo") },
        { "Coins collected", value = records.get("coins_collected") },
        { "Creatures stunned", value = records.get("enemies_stunned") },
        { "Runs lost", value = records.get("deaths") },
        { "Time played", value = string.format("%d:%02d:%02d", seconds // 3600, seconds // 60 % 60, seconds % 60) },
        { "Last played", value = i18n.verbatim(profile.get("last_played") or "-") },
    }
end

local function achievementRows(): { screens.Row }
    local rows = screens.achievementRows()
    for _, row in rows do
        row.image, row.enabled = if row.enabled then "art/icons/cup.png" else "art/icons/lock.png", true
    end
    return rows
end

local function isSuspended(): boolean
    return #records.suspended() > 0
end

local function continueRun()
    game.load(records.suspended()[1])
end

local function newRun()
    begin(nil)
end

local function visitShop()
    stages.go("shop")
end

const ROWS = {
    { "Continue", when = isSuspended, run = continueRun },
    { "New run", run = newRun },
    { "Play a seed", run = askForSeed },
    { "Shop", run = visitShop },
    {
        "Records",
        items = {
            { "High scores", items = scoreRows },
            { "Statistics", items = statisticRows },
            { "Achievements", items = achievementRows },
        },
    },
    { "Settings", items = options },
    { "Quit", run = game.quit },
}

return function()
    state.place, state.vars.run = "title", nil
    task.spawn(wanderForEver)
    things.new("sprite", { image = "art/shade.png", layer = "shade", x = 165, y = 180, w = 330, h = 360, depth = 1 })
    local logo = ui.image({ image = "art/logo.png", x = 16, y = 40, layer = 501 })
    ui.menu({
        items = ROWS,
        plain = true,
        closable = false,
        update = function(menu: any)
            local isFirstPage = menu.depth == 0
            logo.visible, menu.anchor = isFirstPage, if isFirstPage then "topLeft" else "center"
            menu.x, menu.y = if isFirstPage then 50 else 0, if isFirstPage then 126 else 0
        end,
    })
end
