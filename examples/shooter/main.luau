-- Glimmerdeep, a twin-stick shooter. This file has the screens and the waves.
local enemies = require("./enemies")
local flyShip = require("./ship")

const MIDDLE = screen.width / 2
const CONTROLS =
    "{action:move} moves. {action:aimUp,aimLeft,aimDown,aimRight} or {action:click} fires. {action:pause} pauses."
local vars = state.vars

local function caption(text: string, y: number, size: number, color: string?): Thing
    return things.new(
        "label",
        { layer = "hud", x = MIDDLE, y = y, text = text, rich = true, size = size, color = color }
    )
end

-- Dims the game behind a heading and some lines, until the player goes on.
local function card(heading: string, lines: { string })
    screen.uniforms = { shock = 0 }
    local scope = Scope.new()
    scope:spawn(function()
        things.new("rect", { layer = "hud", x = MIDDLE, y = 360, w = 1280, h = 720, color = "#02061490" })
        things.new("glow", { layer = "hud", x = MIDDLE, y = 230, w = 1200, h = 380, color = "#14639a" })
        caption(heading, 200, 96, "#b5f8ff"):tween({ y = 230 }, 0.6, "back")
        for i, line in lines do
            caption(line, 540 - (#lines - i) * 44, 24, if i == #lines then "#ffe178" else nil).bold = i == #lines
        end
    end)
    repeat
        wait()
    until input.pressed("confirm") or input.pressed("click") or input.pressed("pause")
    scope:close()
end

local function showHud()
    local score = things.new("label", { layer = "hud", x = 32, y = 42, size = 40, align = "left" })
    local bonus = things.new("label", { layer = "hud", x = 32, y = 80, color = "#ffe178", align = "left" })
    local hearts = things.new("canvas", { layer = "hud", x = screen.width, y = 46 })
    time.ticked:connect(function()
        score.text = vars.score
        bonus.text = `×{vars.bonus}  {string.rep("•", vars.pearls % 5)}`
        hearts:clear()
        for i = 1, vars.lives do
            hearts:image("art/creatures.png", -6 - i * 44, 0, { frame = 56, w = 56, h = 56 })
        end
    end)
end

local function sendWaves()
    while vars.lives > 0 do
        vars.wave += 1
        local wave, banner = vars.wave, caption(`WAVE {vars.wave}`, 120, 52)
        banner.life = 2
        banner:tween({ alpha = 0 }, 2, "quart", "in")
        sound.play("sonar")
        -- Each wave opens with the kind that it brings in, and has more of all that came before.
        local mix = { jelly = 6, pike = math.min(wave - 1, 3), urchin = wave // 3, brood = wave // 2 * 0.7 }
        for i = 1, 3 + wave * 5 do
            task.spawn(enemies.announce, i == 1 and ({ "jelly", "pike", "urchin" })[wave] or random.weighted(mix))
            wait(0.15 + 0.3 / wave)
        end
        while things.count("enemy") > 0 do
            wait()
        end
    end
end

-- All of a dive is in one scope: pausing that stops everything, and closing it clears everything away.
local function dive()
    state.place = "dive"
    vars.score, vars.wave, vars.pearls, vars.bonus = 0, 0, 0, 1
    sound.music("dive")
    local scope = Scope.new()
    local flight = scope:spawn(flyShip)
    scope:spawn(showHud)
    scope:spawn(sendWaves)
    while not flight.done do
        wait()
        if input.pressed("pause") and vars.lives > 0 then
            scope.paused = true
            card("PAUSED", { CONTROLS, "{action:click} goes on" })
            scope.paused = false
        end
    end

    state.place = "over"
    sound.music("drift")
    local best = profile.get("best") or 0
    profile.set("best", math.max(best, vars.score))
    local verdict = if vars.score > best then "Your best dive yet!" else `Best: {best}`
    card("LIGHTS OUT", { `{vars.score} points, in wave {vars.wave}`, verdict, "{action:click} dives again" })
    scope:close()
end

state.place = "title"
sound.music("drift")
local parade = things.new("group", { layer = "hud", x = MIDDLE, y = 350, depth = 5 })
for i, clip in { "brood", "jelly", "ship", "pike", "urchin" } do
    things.new("creature", { parent = parade, clip = clip, x = (i - 3) * 130, rotation = -90, scale = 1.15 })
end
card(
    "GLIMMERDEEP",
    { CONTROLS, "Every five pearls raise your multiplier. Your best score is saved.", "{action:click} dives" }
)
parade:destroy()
while true do
    dive()
end
