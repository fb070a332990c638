--[[ file areas.mwl
[sheet]
  image=dots.png
  width=1
  height=1
[/sheet]
[tilemap]
  id=yard
  image=dots.png
  cellWidth=100
  cellHeight=100
  [tile]
    frame=0
    letter=#
    solid=yes
  [/tile]
  [layer]
    id=walls
    cells=".....
           .#...
           ....."
  [/layer]
[/tilemap]
[area]
  id=yard
  file=yard
[/area]
[area]
  id=shed
  file=yard
[/area]
]]
local rpg = require("@clew/rpg")
local function tells(words)
    return function(id)
        print(id, words)
    end
end
local function where(walker)
    return `{walker.x},{walker.y} {walker.facing}`
end
local function leave()
    rpg.transfer("shed", { x = 4, y = 2 }, "up")
    print("in", rpg.area, state.place, where(rpg.player))
end

local rounds = 0
rpg.speed = 60
rpg.define({
    map_event = {
        {
            id = "cat",
            area = "yard",
            x = 2,
            y = 0,
            page = {
                { solid = true, run = tells("purrs") },
                { solid = true, when = "fed", run = tells("sleeps") },
                { solid = true, when = "fed", test = "fish >= 2", trigger = "touch", run = tells("hisses") },
            },
        },
        { id = "door", area = "yard", x = 0, y = 2, page = { { trigger = "touch", run = leave } } },
        {
            id = "clock",
            area = "yard",
            page = {
                {
                    trigger = "parallel",
                    run = function()
                        rounds += 1
                        wait(1 / 6)
                    end,
                },
            },
        },
        {
            id = "dawn",
            page = {
                {
                    trigger = "autorun",
                    test = "days < 2",
                    run = function()
                        state.vars.days = (state.vars.days or 0) + 1
                        print("day", state.vars.days, rpg.busy)
                    end,
                },
            },
        },
    },
})
rpg.enter("yard", { x = 0, y = 0 })
local function at(tick)
    while time.tick < tick do
        wait()
    end
end

-- An autorun page runs for as long as it holds.
--> day 1 true
--> day 2 true
-- A solid event stops a walk, and `confirm` starts the one that is faced.
--< 5 down right
--< 10 up right
--< 11 down confirm
--< 12 up confirm
--> cat purrs
at(13)
print(where(rpg.player), where(rpg.walker("cat")), rounds) --> 1,0 right 2,0 left 2

-- The last page that holds wins, and all of a page's conditions must.
state.vars.fish = 2
wait()
print(rpg.walker("cat").page) --> 1
state.flags.fed, state.vars.fish = true, 1
--< 15 down confirm
--< 16 up confirm
--> cat sleeps
at(17)
state.vars.fish = 2
-- A key that is held against it bumps it once.
--< 20 down right
--< 30 up right
--> cat hisses
--< 31 down down
--< 33 up down
at(35)
print(where(rpg.player)) --> 1,0 down

-- Orders leave out what is blocked, and a way goes round it.
rpg.move("cat", { "left", "down", "wait", "facePlayer" })
print(where(rpg.walker("cat"))) --> 2,1 up
rpg.walk("player", { x = 1, y = 2 })
rpg.walk("cat", "player")
print(where(rpg.player), where(rpg.walker("cat"))) --> 1,2 left 2,2 left
print(table.concat(rpg.commands, ", ")) --> use cat, use door
print(pcall(rpg.perform, "use dor")) --> false the player cannot 'use dor' now; did you mean 'use door'?

-- A click walks there. A touch starts the door, whose event outlives the area; the clock's does not.
rpg.stepped:connect(print)
rpg.place("player", { x = 0, y = 0 })
--< 200 click 440 460
--> 0 1
--> in shed shed 4,2 up
at(230)
local before = rounds
wait(0.5)
print(rounds == before, state.visits("shed")) --> true 1
print(pcall(rpg.walker, "cat")) --> false there is no event 'cat' here; expected one of player, dawn
