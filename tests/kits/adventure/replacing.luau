local adventure = require("@clew/adventure")

local function last()
    return ui.lines[#ui.lines].text
end

local ada = adventure.character({ name = "ada", start = { 100, 100 } })
local key = adventure.item({ name = "key", label = "a key" })
local yard = adventure.scene({ name = "yard" })
local hall = adventure.scene({
    name = "hall",
    hotspots = { { name = "rug", area = { 300, 300, 50, 50 } } },
    exits = { { to = yard, side = "left" } },
})
adventure.setup({ scene = hall, player = ada })
adventure.perform()

print(adventure.hotspotAt({ 310, 310 }), adventure.hotspotAt({ 400, 310 })) --> rug nil

adventure.invoke("look", "exit:yard")
adventure.perform()
print(adventure.here.name, last()) --> hall That is the way to yard.

-- A line is logged wherever it is said from.
ada:say("Aside.")
print(last()) --> Aside.

adventure.give(key)
adventure.replace(key, { label = "a rusty key" })
adventure.replace(yard, { hotspots = { { name = "well", area = { 0, 0, 9, 9 } } } })
print(key.label, adventure.inventory[1] == key) --> a rusty key true
adventure.perform("go yard")
print(adventure.hotspots[1]) --> well
adventure.replace(yard, {}) --! the Scene 'yard' is showing
