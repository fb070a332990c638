-- The Last Ember, a roguelike. This file has the screens and the order of turns.
local screens = require("@clew/screens")
local combat = require("./combat")
local floors = require("./floors")
local hud = require("./hud")
local playTurn = require("./hero")
local run = require("./run")
local view = require("./view")

const HELP =
    "Arrows or a click walk and fight.  X explores.  Space waits.\n1 to 8 use an item.  Tab picks one, E uses it, and Q drops it."
local vars = state.vars

local function card(heading: string, words: string, cast: { string })
    local scope = Scope.new()
    scope:spawn(function()
        local page = things.new("group", { layer = "hud", x = 640, depth = 9 })
        local function add(kind: string, properties: { [string]: any }): Thing
            properties.parent = page
            return things.new(kind, properties)
        end
        add("rect", { y = 360, w = 1280, h = 720, color = "#0b0912e8" })
        add("glow", { y = 150, w = 900, h = 460, color = "#7a3410" })
        add("emitter", {
            y = 150,
            w = 60,
            rate = 18,
            angle = -90,
            spread = 70,
            speed = 70,
            lifetime = 2,
            color = "orange",
            size = 7,
            shape = "square",
        })
        add("sprite", { y = 130, image = "art/items.png", frame = 9, scale = 8 })
        add("text", { y = 262, text = heading, size = 72, bold = true, color = "#ffd866" })
        for i, clip in cast do
            add("sprite", {
                x = (i - (#cast + 1) / 2) * 110,
                y = 385,
                image = "art/creatures.png",
                clip = clip,
                scale = 5,
                flipX = i > 1,
            })
        end
        add("text", { y = 520, text = words, size = 22, color = "#d8d4e8" })
        add("text", { y = 630, text = "Press Enter", size = 24, bold = true, color = "#f28b3a" })
    end)
    repeat
        wait()
    until input.pressed("confirm") or input.pressed("click")
    scope:close()
end

local function look()
    vars.sight:update(vars.hero, 6, vars.lamps)
    view.refresh()
    hud.refresh()
end

-- Returns when the hero has died, won or taken the stairs.
local function playFloor()
    local hero = vars.hero
    sound.music(if vars.stairs then "deep" else "throne")
    view.open()
    hud.open()
    while hero.hp > 0 and not vars.won and vars.map:get(hero) ~= "stairs" do
        local actor = vars.turns:peek()
        if actor == hero then
            look()
            playTurn()
            vars.clock:advance()
            vars.warnings:check()
        else
            combat.act(actor)
        end
        vars.turns:spend(1, actor.stats:get("speed"))
    end
    look()
    screen.fadeOut(if hero.hp > 0 then 0.3 else 1.2):wait()
end

local function play()
    while true do
        local scope = Scope.new()
        scope:spawn(playFloor):wait()
        scope:close()
        if vars.won or vars.hero.hp <= 0 then
            break
        end
        floors.descend()
    end
    screen.fadeIn()
    sound.music("deep")
    sound.play(if vars.won then "@win" else "omen")
    local tally = `Floor {vars.depth}, level {vars.progress.level}, {vars.slain} foes and {vars.clock.turn} turns.`
    if vars.won then
        card("The hearths are lit", `You carry the Last Ember up into the morning.\n{tally}`, { "hero" })
    else
        card("Your lantern goes out", tally, { "skeleton" })
    end
end

local function playForEver()
    while true do
        run.begin()
        floors.descend()
        play()
    end
end

screens.pause()

game.started:connect(function()
    sound.music("deep")
    local cast = { "hero", "rat", "bat", "slime", "goblin", "skeleton", "ogre", "king" }
    card("The Last Ember", `The Hollow King has taken the last fire down five floors. Bring it back.\n\n{HELP}`, cast)
    playForEver()
end)

game.resumed:connect(function()
    if vars.hero then
        play()
    end
    playForEver()
end)
