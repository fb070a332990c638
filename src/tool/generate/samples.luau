--!strict
-- The reference's samples. Each block goes under the table that has the function which it names, and is run from
-- there as the main script of an empty game on that page's kit. So it has no art to use.

do -- things.new
    local ball = things.new("circle", { x = 100, y = 80, radius = 12, color = "orange", vx = 60 })
    things.new("text", { parent = ball, y = -24, text = "Catch me" })
    ball.touched:connect(function(other: Thing)
        other:destroy()
    end)
end

do -- things.define
    things.define("gem", "rect", { w = 12, h = 12, rotation = 45, color = "#66d9e8", tags = "treasure" })
    for i = 1, 5 do
        things.new("gem", { x = 40 * i, y = 60 })
    end
    assert(things.count("treasure") == 5)
end

do -- things.nearest
    local guard = things.new("rect", { x = 100, y = 100 })
    things.new("circle", { x = 160, y = 100, tags = "intruder" })
    local seen = things.nearest(guard, "intruder", 200)
    if seen then
        guard:launch(guard:angleTo(seen), 40)
    end
end

do -- things.ray
    things.new("rect", { x = 200, y = 100, w = 20, h = 80, tags = "wall" })
    local wall, x, y = things.ray(0, 100, 400, 100, "wall")
    if wall then
        things.burst(12, { x = x, y = y, color = "yellow" })
    end
end

do -- thing:tween
    local door = things.new("rect", { x = 100, y = 100, w = 20, h = 60 })
    door:tween({ y = 40, color = "green" }, 0.5, "sine", "inOut"):wait()
    assert(door.y == 40)
end

do -- canvas:line
    local chart = things.new("canvas", { x = 20, y = 120 })
    chart:line(0, 0, 200, 0, { color = "gray" })
    chart:path({ 0, 0, 60, -40, 120, -25, 200, -90 }, { color = "orange", width = 2 })
end

do -- characterBody:walkTo
    things.new("rect", { x = 120, y = 100, w = 20, h = 60, tags = "solid" })
    local cat = things.new("characterBody", { x = 40, y = 100, w = 12, h = 12 })
    cat:walkTo({ 200, 100 }, 120):wait()
    assert(cat.arrived)
end

do -- camera.follow
    local ship = things.new("rect", { vx = 200 })
    camera.bounds = { x = -1000, y = -1000, w = 4000, h = 2000 }
    camera.follow(ship, 0.2)
end

do -- screen.fadeOut
    screen.fadeOut(0.3):wait()
    screen.background = "#203040"
    screen.fadeIn(0.3)
end

do -- effects.bloom
    local effects = require("@clew/effects")
    local bloom = effects.bloom({ strength = 0 })
    screen.effects = { bloom }
    bloom:tween({ strength = 2 }, 1)
end

do -- input.stick
    local hero = things.new("rect", { x = 100, y = 100 })
    time.ticked:connect(function()
        local x, y = input.stick()
        hero.vx, hero.vy = 120 * x, 120 * y
        if input.pressed("confirm") then
            hero:tween({ rotation = hero.rotation + 90 }, 0.2)
        end
    end)
end

do -- sound.play
    local bell = things.new("circle", { x = 40, y = 100 })
    sound.play("@coin", { at = bell, volume = 0.6, pitch = random.number(0.9, 1.1) })
end

do -- wait
    local sign = things.new("text", { x = 100, y = 100 })
    for count = 3, 1, -1 do
        sign.text = count
        wait(1)
    end
    sign.text = "Go!"
end

do -- task.spawn
    local lamp = things.new("circle", { x = 100, y = 100 })
    local blinking = task.spawn(function()
        while true do
            lamp.visible = not lamp.visible
            wait(0.25)
        end
    end)
    task.delay(2, function()
        blinking:cancel()
    end)
end

do -- Event.new
    local scored = Event.new()
    scored:connect(function(points: number)
        print(`{points} points`)
    end)
    scored:fire(10)
end

do -- Scope.new
    local wave = Scope.new()
    wave:spawn(function()
        things.new("circle", { x = 100, y = 0, vy = 40, tags = "enemy" })
    end)
    wait(1)
    wave:close()
    assert(things.count("enemy") == 0)
end

do -- Step.seq
    local gate = things.new("rect", { x = 100, y = 100 })
    task.queue(Step.seq({ Step.wait(0.5), Step.tween(gate, { y = 40 }, 1), Step.setFlag("gateOpen") }))
    task.skip()
end

do -- i18n.t
    ui.label({ text = i18n.t("{name} has joined", { name = i18n.verbatim("Mira") }) })
end

do -- random.new
    local island = random.new("island 7")
    assert(island:integer(1000) == random.new("island 7"):integer(1000))
end

do -- stages.define
    stages.define({
        name = "intro",
        hold = 1,
        next = "play",
        enter = function()
            ui.card("Long ago...")
        end,
    })
    stages.define({ name = "play", world = true })
    stages.go("intro")
end

do -- game.checkpoint
    local hero = things.new("rect", { x = 100, y = 100, vy = 200 })
    game.checkpoint()
    while hero.y < screen.height do
        wait()
    end
    game.restore()
end

do -- profile.set
    local score = 120
    if score > profile.get("best", 0) then
        profile.set("best", score)
    end
end

do -- ui.column
    local note = ui.label("The chest is shut.")
    local function open()
        note.text = "It is empty."
    end
    ui.column({ anchor = "center", plate = true, note, ui.button({ "Open", pressed = open }) })
end

do -- ui.say
    task.spawn(function()
        if ui.say({ "Rest until morning?", choices = { "Yes", "No" } }) == 1 then
            screen.fadeOut()
        end
    end)
end

do -- screens.title
    local screens = require("@clew/screens")
    screens.title({ title = "The Long Way Round" })
    screens.pause()
end

do -- level.checkpoint
    level.beat:connect(function(beat: number)
        if beat % 16 == 0 then
            level.checkpoint()
        end
    end)
end

do -- actors.StatBlock.new
    local actors = require("@clew/actors")
    local stats = actors.StatBlock.new({ base = { might = 6 } })
    stats:derive("damage", function(earlier: { [string]: number }): number
        return earlier.might // 2
    end)
    stats:addBase("might", 2)
    assert(stats:get("damage") == 4)
end

do -- adventure.scene
    local adventure = require("@clew/adventure")
    local ada = adventure.character({ name = "ada", start = { 200, 240 } })
    local key = adventure.item({ name = "key" })
    local function search()
        adventure.give(key)
        ada:say("There it is.")
    end
    local porch = adventure.scene({
        name = "porch",
        hotspots = { { name = "mat", area = { 280, 200, 80, 30 }, look = "It has a lump in it.", use = search } },
    })
    adventure.setup({ scene = porch, player = ada })
end

do -- battle.battleOrder
    local battle = require("@clew/battle")
    local order = battle.battleOrder({ { who = "hare", speed = 9 }, { who = "snail", speed = 1, priority = 1 } })
    assert(order[1].who == "snail")
end

do -- overworld.World.new
    local overworld = require("@clew/overworld")
    local world = overworld.World.new()
    world:define("cave", function()
        return { chests = 2 }
    end)
    world:enter("cave").chests -= 1
    assert(world:get("cave").chests == 1)
end

do -- rigidBody:applyImpulse
    require("@clew/physics").gravityY = 600
    things.new("rigidBody", { type = "static", x = 300, y = 300, w = 600, h = 20 })
    local crate = things.new("rigidBody", { x = 100, y = 270, w = 24, h = 24 })
    crate:applyImpulse(150 * crate.mass, -300 * crate.mass)
end

do -- hero:search
    things.new("mover", { x = 200, y = 300, w = 400, h = 20, solid = true })
    things.new("rect", { x = 340, y = 270, tags = "goal" })
    local hero = things.new("hero", { x = 60, y = 270, w = 20, h = 28 })
    assert(hero:search().complete)
end

do -- roguelike.Level.new
    local roguelike = require("@clew/roguelike")
    local map = roguelike.Level.new(12, 8)
    map:fill(1, 1, 10, 6, "floor")
    assert(#roguelike.Pathfinder.new(map):find(1, 1, 10, 1) == 9)
end

do -- camera3d.follow
    require("@clew/scene3d").sunPitch = 40
    things.new("ground", { levels = { "0001", "0012" }, color = "#8ccf66" })
    camera3d.follow(things.new("sphere", { x = 0.5, y = 0.5, z = 1 }))
end
