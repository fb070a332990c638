-- Hearts, chests, and the locks that their keys open.
local feedback = require("./feedback")
local party = require("./party")

local vars = state.vars
local treasure = {}

things.define("chest", "prop", { clip = "chest", tags = "chest", touches = "hero", hit = 9 })
things.define("keyChest", "chest", { data = { prize = "key" } })
things.define("heartChest", "chest", { data = { prize = "heart" } })
things.define("lock", "prop", { clip = "lock", tags = "lock, solid" })

function treasure.maybeDrop(at: Point, chance: number)
    if not random.chance(chance) then
        return
    end
    local heart =
        things.new("prop", { clip = "heart", x = at.x, y = at.y, tags = "heart", touches = "hero", scale = 0 })
    things.new("glimmer", { parent = heart, color = "#ff6070", radius = 24 })
    heart:tween({ scale = 1 }, 0.4, "back")
    heart.touched:once(function()
        party.heal(2)
        feedback.sparks(heart, "#ff6070", 8)
        sound.play("mend")
        heart:destroy()
    end)
end

function treasure.offer(chest: Thing)
    local flag = `{state.place}Looted`
    chest.visible = true
    if state.flags[flag] then
        chest:play("emptied")
        return
    end
    local shine = things.new("glimmer", { parent = chest, color = "#ffd866" })
    feedback.sparks(chest, "#ffd866", 20)
    while #chest:overlapping("hero") == 0 do
        wait()
    end

    state.flags[flag] = true
    chest:play("emptied")
    sound.play("treasure")
    shine:tween({ intensity = 0 }, 1.5)
    local prize = things.new("prop", { parent = chest, clip = chest.data.prize, depth = 2, life = 1.5 })
    prize:tween({ y = -20 }, 0.6, "back")
    if chest.data.prize == "key" then
        vars.keys += 1
        feedback.announce("A key to the north door!")
    else
        vars.maxHealth += 2
        party.heal(vars.maxHealth)
        feedback.announce("One more heart!")
    end
end

-- The door opens only when there is a key for every one of its locks.
function treasure.guard(locks: { Thing })
    local flag = `{state.place}Unlocked`
    while not state.flags[flag] do
        wait()
        if not things.nearest(locks[1], "hero", 32) then
            continue
        elseif vars.keys >= #locks then
            vars.keys -= #locks
            state.flags[flag] = true
            feedback.sparks(locks[1], "#ffd866", 30)
            sound.play("@door")
        else
            feedback.announce(`It needs {#locks} keys. You have {vars.keys}.`)
            sound.play("clink", { pitch = 0.5 })
            wait(3)
        end
    end
    for _, lock in locks do
        lock:destroy()
    end
end

return treasure
