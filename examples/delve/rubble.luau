-- The tiles of a room's layer "Rubble" break under a sword, and stay broken.
local feedback = require("./feedback")

local rubble = {}

function rubble.lay(map: Thing)
    local layer, broken = map:tiles("Rubble"), state.vars.broken
    layer.solid = true
    broken[map.file] = broken[map.file] or {}
    for _, cell in broken[map.file] do
        layer:set(cell, nil)
    end
end

function rubble.strike(point: Point)
    local map = things.find("room") :: Thing
    local x, y = map:cellAt(point)
    if x < 0 or x >= map.columns or y < 0 or y >= map.rows or not map:tiles("Rubble"):get(x, y) then
        return
    end
    map:tiles("Rubble"):set(x, y, nil)
    table.insert(state.vars.broken[map.file], { x = x, y = y })
    local left, top = map:cellCenter(x, y)
    feedback.chips({ x = left, y = top }, "#c09468", 18)
    feedback.jolt(0.2)
    sound.play("crumble")
end

return rubble
