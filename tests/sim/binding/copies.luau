-- A list that is read from the engine is a copy. A change that could only be lost is refused.
local effects = require("@clew/effects")
local blur = effects.blur({})
screen.effects = { blur }
for _, change in
    {
        function()
            table.insert(screen.effects, effects.bloom({}))
        end,
        function()
            table.insert(screen.effects, 1, blur)
        end,
        function()
            table.remove(screen.effects, 1)
        end,
        function()
            table.clear(screen.effects)
        end,
        function()
            screen.effects[1] = nil
        end,
        function()
            local list = screen.effects
            table.insert(list, blur)
        end,
    }
do
    local _, problem = pcall(change)
    print(string.match(problem, "reading 'effects' gives a copy") ~= nil)
end
--> true
--> true
--> true
--> true
--> true
--> true

local list = screen.effects
table.insert(list, effects.bloom({}))
screen.effects = list
screen.effects[1].enabled = false
local all = {}
table.insert(all, screen.effects)
print(#all[1], blur.enabled, table.remove(screen.effects, 1) == blur) --> 2 false true
