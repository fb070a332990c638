-- The heroes bring the ember out into the dawn.
local fire = require("../fire")
local scenery = require("../scenery")

local vars = state.vars

local function say(text: string, y: number, scale: number, color: string)
    local label = ui.label({ text, anchor = "top", y = y, scale = scale, color = color, shadow = true, alpha = 0 })
    label:tween({ alpha = 1 }, 0.6):wait()
end

return function()
    state.place = "ending"
    sound.music("home")
    scenery.build("cave.ldtk#Title")
    screen.fadeIn(1)
    screen.tween({ ambient = "#a88878" }, 4)
    for player = 1, vars.players do
        local image = if player == 1 then "art/red.png" else "art/blue.png"
        local hero = things.new("sprite", { image = image, clip = "walkDown", x = 174 + player * 18, y = 96 })
        if player == 1 then
            fire.kindle(hero).y = -8
        end
        hero:spawn(function()
            hero:tween({ y = 138 }, 2):wait()
            hero:play("standDown")
        end)
    end

    wait(0.8)
    say("The ember comes home", 42, 2, "#ffd866")
    say("Tonight every hearth in the village will be warm.", 70, 1, "#f4f1e8")
    local clock = string.format("%d:%02d", vars.seconds // 60, vars.seconds % 60 // 1)
    say(
        `Time {clock}    Falls {vars.deaths}    Secrets {if state.flags.GrottoLooted then 1 else 0}/1`,
        156,
        1,
        "#f4f1e8"
    )
    repeat
        wait()
    until input.pressed("confirm") or input.pressed("click") or input.pressed("attack")
    screen.fadeOut(0.5):wait()
end
