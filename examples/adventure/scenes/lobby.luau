local adventure = require("@clew/adventure")
local brine = require("../people/brine")
local tilda = require("../people/tilda")

local scoldings = Ladder.new({ "I am here, dear.", "Still here.", "The last one who did that is in lost property." })

local function ringBell()
    tilda:play("reach")
    sound.play("bell")
    brine:say(scoldings:next())
end

local function rummage()
    if state.flags.tookComb then
        tilda:say("Only teeth left.")
    elseif state.flags.moonWilling then
        brine:say("If it gets that woman out of my pool, help yourself.")
        tilda:play("reach")
        state.flags.tookComb = true
        adventure.give("comb")
        tilda:say("One comb. I'll leave the teeth.")
    else
        brine:say("Have you lost anything?")
        tilda:say("The Moon.")
        brine:say("Not in the box.")
    end
end

local function unlock()
    tilda:play("reach")
    sound.play("thud")
    adventure.takeAway("key")
    state.flags.cellarOpen = true
end

adventure.scene({
    name = "lobby",
    title = "the lobby",
    music = "soak",
    layers = { { image = "art/lobby.png" }, { image = "art/lobby-near.png", depth = 1 } },
    floors = { { { 46, 134 }, { 372, 134 }, { 372, 175 }, { 4, 175 }, { 4, 146 } } },
    holes = { { 144, 130, 112, 17 }, { 288, 130, 28, 9 } },
    actors = { { character = brine, at = { 200, 133 } } },
    props = { { name = "desk", image = "art/desk.png", at = { 148, 98 }, baseline = 142 } },
    hotspots = {
        {
            name = "door",
            label = "cellar door",
            area = { 52, 72, 36, 56 },
            when = { notFlag = "cellarOpen" },
            walkTo = { 62, 136 },
            look = "'Boiler. No admittance. No dogs. REALLY no dogs.'",
            use = "Locked. Somebody behind it is yawning.",
            talk = "Hello? Only a yawn, and a smell of toast.",
            useWith = { key = { unlock, adventure.Act.goTo("cellar") } },
        },
        {
            name = "bell",
            label = "bell",
            area = { 159, 102, 14, 11 },
            walkTo = { 156, 149 },
            facing = "right",
            look = "'Ring for attention.' It doesn't say what kind.",
            use = ringBell,
        },
        {
            name = "box",
            label = "lost property",
            area = { 219, 96, 26, 16 },
            walkTo = { 222, 149 },
            look = "A comb, a medal and eleven sets of teeth.",
            take = rummage,
            use = rummage,
        },
        {
            name = "rules",
            label = "rules",
            area = { 102, 56, 30, 50 },
            look = "'Admission one penny. Waterproof caps must be worn. Heavenly bodies must shower first.'",
        },
        {
            name = "colonel",
            label = "portrait",
            area = { 272, 54, 28, 36 },
            look = "'Colonel Plume, who left these baths by the roof, and was seen over three counties.'",
            talk = "At ease, Colonel. Wherever you came down.",
        },
        {
            name = "palm",
            label = "palm",
            area = { 288, 94, 28, 40 },
            look = "It thinks that it's in the tropics. Nobody has had the heart.",
        },
    },
    exits = {
        { to = "square", side = "left", walkTo = { 12, 160 } },
        { to = "cellar", area = { 52, 72, 36, 56 }, walkTo = { 68, 136 }, when = "cellarOpen" },
        {
            to = "pool",
            area = { 320, 48, 50, 80 },
            walkTo = { 344, 137 },
            needs = "admitted",
            blocked = brine:line("Ah-ah! One penny and a waterproof cap, at the desk."),
        },
    },
})

return nil
