--[[ file inn.yarn
title: Inn
---
<<declare $coins = 3>>
Mae: Welcome.
<<knock 2>>
=> Mae: Sit down.
=> Mae: Sit down.
Mae: What will it be?
-> A feast <<if $coins > 10>>
-> Soup
-> Tea, for {price("tea")}
    <<set $coins -= price("tea")>>
    <<detour Bill>>
===
title: Bill
tags: short
---
Mae: That leaves {$coins}.
-> Nothing to say <<if false>>
===
]]
local story = require("@clew/story")
story.boxStyle = { speed = 0, name = "box" }

function story.commands.knock(times)
    for _ = 1, times do
        wait(0.05)
        print("knock")
    end
end

function story.functions.price()
    wait()
    return 2
end

--< 10 down confirm
--< 11 up confirm
--< 30 down confirm
--< 31 up confirm
--< 40 down down
--< 41 up down
--< 45 down confirm
--< 46 up confirm
--< 60 down confirm
--< 61 up confirm
task.delay(0.6, function()
    local box = ui.find("box")
    print(box.speaker, box.text, #box.choices)
end)
print(story.run("Inn"), state.place)
--> knock
--> knock
--> Mae What will it be? 2
--> Inn Inn
for _, line in ui.lines do
    print(line.text)
end
--> Welcome.
--> Sit down.
--> What will it be?
--> Tea, for 2
--> That leaves 1.
print(story.headers("Bill").tags, story.has("Bill"), story.has("Cellar"), story.visits("Bill")) --> short true false 1
