-- Queued actions run on a stage that hides the world.
stages.define({
    name = "menu",
    enter = function()
        input.began:connect(function()
            task.queue(function()
                print("ran")
            end)
        end)
    end,
})
stages.go("menu")
wait(0.1)
--< 40 down confirm
--< 41 up confirm
--< 50 down confirm
--< 60 up confirm
--> ran
--> ran
