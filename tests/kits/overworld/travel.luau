--[[ file places.mwl
[location]
  id=mouth
  map=moor
  x=2
  y=3
  leadsTo=cave
  spawn=entrance
  needs=lantern
[/location]
]]
local overworld = require("@clew/overworld")

local world = overworld.World.new()
local function build(id)
    print("building", id)
    return { id = id }
end
world:define("moor", build)
world:define("cave", build, { persistent = false })
world:enter("moor").chest = "open" --> building moor

local ways = overworld.Overworld.new()
print(ways:travel(world, 0, 0), ways:travel(world, 2, 3), ways:isVisited("mouth")) --> nil nil false
state.flags.lantern = true
ways:travel(world, 2, 3) --> building cave
wait()
print(world.currentId, world.spawn, ways:isVisited("mouth"), ways:at(2, 3, "cave")) --> cave entrance true nil

ways:add({ id = "ladder", map = "cave", leadsTo = "moor" })
print(ways:travel(world, 0, 0).id, world.current.chest, world:isLoaded("cave")) --> ladder open false
world:enter("cave") --> building cave
world:unload("moor")
print(world:enter("moor").chest) --> building moor
--> nil

print(pcall(world.enter, world, "mor")) --> false there is no map 'mor'; did you mean 'moor'?
world:define("void", function() end)
print(pcall(world.enter, world, "void"), world.currentId) --> false moor
