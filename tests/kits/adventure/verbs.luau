local adventure = require("@clew/adventure")
local Act = adventure.Act

local function tell(words)
    return Step.call(print, words)
end
local function last()
    return ui.lines[#ui.lines].text
end

local ada = adventure.character({ name = "ada", label = "Ada", start = { 100, 100 } })
local radio = adventure.speaker({ name = "radio", delivery = "log" })
local rope = adventure.item({ name = "rope", description = "Hemp.", useWith = { well = tell("item's") } })
local hook = adventure.item({ name = "hook", useWith = { [rope] = tell("paired") }, useSelf = tell("self") })
local coin = adventure.item({ name = "coin", label = "a coin", useWith = { well = tell("never") } })
local twig = adventure.item({ name = "twig" })
adventure.verb({ name = "push", default = tell("it will not move") })
local greeting = adventure.script({ name = "greeting", run = { radio:line("Static."), tell("greeted") } })

adventure.scene({
    name = "yard",
    hotspots = {
        {
            name = "well",
            area = { 0, 0, 10, 10 },
            look = "Deep.",
            talk = greeting,
            verbs = { push = tell("pushed") },
            useWith = { [coin] = tell("hotspot's") },
            useWithAny = function()
                print("any", adventure.command.item.name, adventure.command.target)
            end,
        },
        { name = "wall", label = "the wall", area = { 20, 0, 10, 10 }, use = { Act.need(twig), tell("not reached") } },
        { name = "ghost", area = { 40, 0, 10, 10 }, when = { item = twig }, look = "Boo." },
    },
})
adventure.setup({
    scene = "yard",
    player = ada,
    flags = { "early" },
    useWithFail = Ladder.new({ "Not {item} on {target}." }, "No."),
})

adventure.perform()
print(adventure.here.name, state.flags.early, table.concat(adventure.hotspots, ",")) --> yard true well,wall
print(table.concat(adventure.commands, ",")) --> look well,talk well,push well,use wall,push wall
adventure.perform("look well")
print(ui.lines[1].text, ui.lines[1].kind, last(), ui.lines[2].speaker) --> Look well action Deep. Ada
print(state.knows(ada), state.knows(radio)) --> true false
adventure.perform("talk well") --> greeted
print(state.knows(radio)) --> true
adventure.perform("push well") --> pushed
adventure.perform("push wall") --> it will not move
adventure.perform("use wall")

for _, item in { twig, coin, rope, hook, rope } do
    adventure.give(item)
end
print(#adventure.inventory, adventure.inventory[1] == twig, state.knows(rope), state.known()[3]) --> 4 true true item:twig
adventure.perform("use coin on well") --> hotspot's
adventure.perform("use rope on well") --> item's
adventure.perform("use hook on well") --> any hook well
adventure.perform("use coin on wall")
print(last()) --> Not a coin on the wall.
adventure.perform("use coin on wall")
print(last()) --> No.
adventure.perform("combine hook with rope") --> paired
adventure.perform("combine hook with itself") --> self
adventure.perform("inspect rope")
print(last()) --> Hemp.
adventure.perform("look ghost")

adventure.held = rope
print(state.holds({ held = rope, scene = "yard", notItem = hook }), state.holds({ held = rope })) --> false true
adventure.takeAway(rope)
print(adventure.held, adventure.has(rope), state.knows(rope)) --> nil false true
adventure.perform("use rpe on well") --! the player cannot 'use rpe on well' now
