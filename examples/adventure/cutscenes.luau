-- The beginning and the end. Both can be skipped, with the same outcome.

local adventure = require("@clew/adventure")
local captain = require("./people/captain")
local clinker = require("./people/clinker")
local moon = require("./people/moon")
local tilda = require("./people/tilda")

local cutscenes = {}

local narrator = adventure.speaker({ name = "narrator", label = "Narrator", color = "#b9c0f0" })

local moonrise = adventure.ending({
    name = "moonrise",
    title = "The End",
    text = "The Moon now has one night off a month. It is in all the almanacs, as the new moon.\n\nClinker has the same night. They play chess.",
})

function cutscenes.opening()
    adventure.give("pole")
    ui.flash("{action:click} hurries a line. {action:skip} skips a scene.")
    narrator:say("In Lower Ebbing, the Moon was due at eight.")
    narrator:say("By ten, the tide had gone out to look for her.")
    tilda:walk(134, 142, "right")
    tilda:play("pole")
    sound.play("flame")
    tilda:say("Lamp two hundred and twelve. On a moonlit night I do nine.")
    tilda:walk(330, 170, "right")
    tilda:say("Footprints. Wet ones. Glowing.")
    adventure.focus = { 445, 90 }
    wait(1.2)
    moon:say("Tra-la-laaa... Is there any more of the lavender?")
    adventure.focus = nil
    tilda:face("down")
    tilda:say("The Moon is in the municipal baths.")
    tilda:say("Well, she's a light, and she's out. That makes her my job.")
    ui.flash("Hold Tab to see all that can be clicked.")
end

local function sneeze()
    adventure.takeAway("fur")
    tilda:play("reach")
    tilda:say("Sorry about this, Clinker.")
    state.flags.asleep = false
    tilda:walk(120, 164, "right")
    sound.music(nil)
    clinker:say("Is that... is that a d... a d...")
    clinker:play("gasp")
    clinker:say("Aah... AAAH...")
    sound.play("sneeze")
    camera.shake(0.6, 1.2)
    clinker:play("puff")
end

local function launch()
    state.flags.launching = true
    adventure.goTo("pool", { 70, 140 })
    sound.music(nil)
    moon:say("Oh, it's warming up again. Perhaps just five more min-")
    sound.play("geyser")
    camera.shake(0.4, 1.5)
    local flying = things.new("sprite", { image = "art/moon.png", frame = 4, x = 200, y = 109 })
    moon:place(nil)
    flying:tween({ y = -40, rotation = 200, scale = 0.6 }, 0.7)
    adventure.animate("geyser", "erupt")
    flying:destroy()
    tilda:say("Bless you.")
end

local function rise()
    adventure.goTo("harbour", { 290, 156 })
    sound.music("moonrise")
    local risen = things.new("sprite", { image = "art/risen.png", x = 440, y = 10, rotation = 720 })
    risen:tween({ x = 84, y = 44, rotation = 0 }, 3, "quad"):wait()
    sound.play("surf")
    camera.flash(0.8, 1.5, "#fbf6c9")
    state.flags.risen = true
    wait(2)
    captain:say("Water! Under the boat! Just where I always said it should go!")
    sound.play("howl", 0.4)
    narrator:say("All over Lower Ebbing, people opened their windows and looked up.")
    moon:say("Oh, stop it. I haven't even done my craters.")
    moon:say("Tilda? Same time next month. Tell Mrs Brine to get more lavender.")
    tilda:face("down")
    tilda:say("There. Now I only have two hundred and three lamps to put out.")
    wait(1.5)
end

cutscenes.finale = Step.seq({ sneeze, launch, rise, moonrise })

return cutscenes
