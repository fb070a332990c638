local adventure = require("@clew/adventure")
local Act = adventure.Act

local function tell(words)
    return Step.call(print, words)
end
local function offered()
    print(table.concat(adventure.commands, ","))
end

local ada = adventure.character({ name = "ada" })
local coin = adventure.item({ name = "coin" })
local chat = adventure.dialog({
    name = "chat",
    nodes = {
        {
            lines = { "Hello.", tell("lines") },
            choices = {
                { text = "Who?", once = true, run = tell("who") },
                { text = "A long way round of saying pay", name = "pay", run = { Act.need(coin), tell("paid") } },
                { text = "Secret", when = "told", next = "deep" },
                { text = "Bye", run = Act.endDialog() },
            },
        },
        { name = "deep", lines = tell("deep"), choices = { { text = "Only", once = true } } },
    },
})
local won = adventure.ending({ name = "won", text = "Well done." })
adventure.finished:connect(function(ending)
    print(ending.name)
    game.quit()
end)

adventure.scene({
    name = "inn",
    hotspots = {
        { name = "host", area = { 0, 0, 9, 9 }, talk = { chat, tell("closed") } },
        {
            name = "lock",
            area = { 0, 0, 9, 9 },
            use = Act.minigame({
                play = function()
                    print("playing")
                    wait(0.1)
                    adventure.outcome("jammed")
                end,
                outcomes = { opened = { won, tell("never") }, jammed = tell("jammed") },
            }),
        },
    },
})
adventure.setup({ scene = "inn", player = ada })

adventure.perform("talk host") --> lines
offered() --> choose Who?,choose pay,choose Bye
adventure.perform("choose Who?") --> who
adventure.perform("choose pay")
offered() --> choose pay,choose Bye
adventure.perform("choose Bye") --> closed
state.flags.told = true
adventure.perform("talk host") --> lines
offered() --> choose pay,choose Secret,choose Bye
adventure.perform("choose Secret") --> deep
adventure.perform("choose Only") --> closed

adventure.invoke("use", "lock") --> playing
wait(0.3) --> jammed
adventure.perform("use lock")
offered() --> outcome opened,outcome jammed
adventure.perform("outcome opened") --> won
