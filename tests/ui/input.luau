input.began:connect(function(action)
    print("game", action)
end)
ui.button({
    "Fire",
    w = 100,
    h = 40,
    pressed = function()
        print("button")
    end,
})
ui.key({
    action = "menu",
    when = "armed",
    pressed = function()
        print("key")
    end,
})
--< 2 click 10 10
--> button
--< 4 click 300 300
--> game click
--< 6 down menu
--< 7 up menu
--> game menu
wait(8 / 60)
state.flags.armed = true
--< 10 down menu
--< 11 up menu
--> key

-- While a queued action runs, only what is awake takes input.
wait(4 / 60)
task.queue(Step.wait(3 / 60))
--< 14 click 10 10
--> game click
wait(8 / 60)

local answer = ui.say({ "One", pages = { "Two" }, choices = { "a", "b", "c" }, speed = 0 })
--< 22 down cancel
--< 23 up cancel
--< 24 down confirm
--< 25 up confirm
--< 26 down up
--< 27 up up
--< 28 down confirm
--< 32 up confirm
print(answer, input.down("confirm")) --> 3 false

local volume = 1
local menu = ui.menu({
    items = {
        { "Locked", enabled = false, run = error },
        {
            "More",
            items = {
                { "Hidden", when = "no", run = error },
                {
                    "Volume",
                    value = function()
                        return volume
                    end,
                    adjust = function(by)
                        volume += by
                    end,
                },
            },
        },
    },
})
--< 40 down confirm
--< 41 up confirm
-- A direction that is held repeats.
--< 42 down right
--< 70 up right
--< 72 down cancel
--< 73 up cancel
--< 74 down cancel
--< 75 up cancel
menu:wait()
print(volume, menu.open) --> 4 false

local entry = ui.entry({ limit = 3 })
entry:edit()
--< 80 type "e\xcc\x81x\b\bhello"
--< 82 down left
--< 83 up left
--< 84 down down
--< 85 up down
--< 86 down confirm
--< 87 up confirm
print(entry.submitted:wait(), input.typing) --> hf false
