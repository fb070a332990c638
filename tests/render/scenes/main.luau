local effects = require("@clew/effects")
local scenes = {}

local function props(parent)
    things.new("sprite", { parent = parent, image = "bricks.png", x = 40, y = 40, scale = 2 })
    things.new("circle", { parent = parent, x = 85, y = 55, radius = 14, color = "#ff0000" })
    things.new("rect", { parent = parent, x = 125, y = 45, w = 20, h = 30, rotation = 20 })
end

local function room()
    local walls = things.new("map", { file = "room" }):tiles("walls")
    walls:fill(0, 0, 10, 1, 0)
    walls:fill(6, 3, 1, 2, 0)
    things.new("circle", { x = 40, y = 70, radius = 6, tags = "solid" })
    screen.ambient = "#303040"
end

function scenes.point()
    room()
    things.new("pointLight", { x = 64, y = 44, radius = 120, color = "#ffd090", intensity = 2, height = 20 })
end

function scenes.cone()
    room()
    things.new("pointLight", { x = 20, y = 30, radius = 200, cone = 60, rotation = 25, intensity = 2, softness = 0 })
end

function scenes.sun()
    room()
    things.new("directionalLight", { rotation = 200, color = "#c0b090" })
end

function scenes.bloom()
    props()
    screen.layer("world").effects = { effects.bloom({ strength = 2 }) }
end

function scenes.blur()
    props()
    screen.effects = { effects.blur({ radius = 12 }) }
end

function scenes.crt()
    props()
    screen.effects = { effects.crt({ curvature = 0.4 }) }
end

function scenes.colors()
    local swap = effects.palette({ from = { "#ff0000" }, to = { "#00c000" } })
    props(things.new("renderTarget", { effects = { swap, effects.outline({ width = 2, color = "yellow" }) } }))
    screen.effects = { effects.grade({ contrast = 1.2, saturation = 0.6, vignette = 0.8 }) }
end

function scenes.mask()
    local group = things.new("renderTarget")
    props(group)
    group.mask = things.new("rect", { x = 80, y = 45, w = 150, h = 14, rotation = 8 })
end

function scenes.target()
    local sign = things.new("renderTarget", { name = "sign", w = 160, h = 100, originX = 0, originY = 0 })
    sign.visible, sign.background = false, "#203020"
    props(sign)
    things.new("sprite", { image = sign.image, x = 80, y = 50, scale = 0.7, rotation = -15, filter = "linear" })
end

function scenes.split()
    scenes.point()
    camera.enabled = false
    things.new("viewport", { w = 78 }).camera:teleport(50, 50)
    local second = things.new("viewport", { x = 82, w = 78 }).camera
    second.zoom, second.rotation = 0.5, 90
end

function scenes.mesh()
    local corners = { { x = 10, y = 10 }, { x = 70, y = 20, u = 1 }, { x = 60, y = 70, u = 1, v = 1, color = "red" } }
    table.insert(corners, { x = 15, y = 60, v = 1 })
    things.new("mesh", { image = "bricks.png", vertices = corners, filter = "linear" })
    local hub = things.new("group", { x = 115, y = 50, spin = 1200 })
    things.new("trail", { parent = hub, x = 30, width = 12, lifetime = 0.2, color = "cyan", endColor = "red" })
    wait(0.25)
    time.scale = 0
end

scenes[next(state.flags) or "point"]()
