-- The day wears on as the embers are found.
local scene = require("@clew/scene3d")

local daylight = {}

const HOURS = {
    {
        sky = "#b4e4f8",
        skyLight = "#a4b0c8",
        groundLight = "#787068",
        sunColor = "#e4dcc0",
        sunPitch = 50,
        sunYaw = 50,
    },
    {
        sky = "#ffdcb0",
        skyLight = "#9ca0c0",
        groundLight = "#786460",
        sunColor = "#ffd8a0",
        sunPitch = 34,
        sunYaw = 65,
    },
    {
        sky = "#e89890",
        skyLight = "#8880b0",
        groundLight = "#60506c",
        sunColor = "#ffb078",
        sunPitch = 22,
        sunYaw = 78,
    },
    {
        sky = "#28285c",
        skyLight = "#505890",
        groundLight = "#30304c",
        sunColor = "#6878b0",
        sunPitch = 35,
        sunYaw = 70,
    },
}

scene.fogNear, scene.fogFar = 26, 75
for name, value in HOURS[1] do
    (scene :: any)[name] = value
end

-- From 1 at noon to 4 at night.
function daylight.turnTo(hour: number): Task
    return scene.tween(HOURS[hour], 3)
end

return daylight
