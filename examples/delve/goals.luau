-- What a room asks for, by the name in its field `goal`. Each of these returns once that has been done.
local feedback = require("./feedback")
local fightWarden = require("./warden")
local fire = require("./fire")

local goals: { [string]: () -> () } = {}

things.define("gate", "prop", { clip = "gate", tags = "gate", visible = false })

local function shutGates(isShut: boolean)
    for _, gate in things.all("gate") do
        gate.visible, gate.tags = isShut, if isShut then "gate, solid" else "gate"
        feedback.chips(gate, "#b4bcd0", 8)
    end
    camera.shake(0.25, 0.2)
    sound.play("slam", { pitch = 1.6, volume = 0.6 })
end

function goals.fight()
    shutGates(true)
    while things.count("enemy") > 0 do
        wait()
    end
    shutGates(false)
end

function goals.plates()
    repeat
        wait()
        local bare = 0
        for _, plate in things.all("plate") do
            local isPressed = things.nearest(plate, "crate", 7) ~= nil
            plate:play(if isPressed then "pressed" else "plate")
            bare += if isPressed then 0 else 1
        end
    until bare == 0
end

function goals.braziers()
    while things.count("burning") < things.count("brazier") do
        wait()
    end
    for _, brazier in things.all("brazier") do
        brazier.data.isEternal = true
        fire.kindle(brazier)
    end
end

function goals.warden()
    shutGates(true)
    fightWarden(things.find("warden") :: Thing)

    local ember = things.new("group", { name = "ember", x = 192, y = 112, scale = 0 })
    fire.kindle(ember)
    ember:tween({ scale = 1.5 }, 0.8, "back"):wait()
    feedback.announce("Take the ember.")
    while not things.nearest(ember, "hero", 14) do
        wait()
    end
    sound.play("treasure")
    screen.fadeOut(1, "#ffe8c0"):wait()
    state.flags.won = true
end

return goals
