local run = require("../run")

local function line(label: any, value: any): any
    return ui.row({ ui.label({ label, grow = 1, color = "#a8929a" }), ui.label({ text = value }) })
end

local function button(label: any, stage: string, before: AnyFunction?): Button
    return ui.button({
        label,
        pressed = function()
            if before then
                before()
            end
            stages.go(stage)
        end,
    })
end

return function()
    local now: run.Run = state.vars.run
    local rank = run.finish()
    local heading = if now.hp == 0 then i18n.t("Plucked!") else i18n.t("Chickened out")
    local verdict = if rank == 1
        then i18n.t("A new high score!")
        elseif rank then i18n.t("Number {rank} in the high scores", { rank = rank })
        else i18n.t("Every hen has her day.")
    ui.column({
        anchor = "center",
        modal = true,
        plate = true,
        layer = 500,
        padding = 20,
        w = 400,
        ui.label({ heading, scale = 2, align = "center", color = "#ffd24a" }),
        ui.label({ verdict, align = "center" }),
        ui.row({
            gap = 24,
            ui.column({
                grow = 1,
                gap = 3,
                line(i18n.t("Score"), now.score),
                line(i18n.t("Level"), now.level),
                line(i18n.t("Time"), string.format("%d:%02d", now.time // 60, now.time % 60 // 1)),
                line(i18n.t("Best combo"), now.bestCombo),
                line(i18n.t("Coins"), now.coins),
                line(i18n.t("Stunned"), now.stunned),
                line(i18n.t("Into the purse"), math.floor(now.pay)),
            }),
            ui.column({
                w = 140,
                gap = 4,
                button(i18n.t("New run"), "play", run.begin),
                button(i18n.t("Same seed"), "play", function()
                    run.begin(now.seed)
                end),
                button(i18n.t("Shop"), "shop"),
                button(i18n.t("Title"), "title"),
            }),
        }),
        ui.label({ i18n.t('Seed: "{seed}"', { seed = now.seed }), align = "center", color = "#a8929a" }),
    })
end
