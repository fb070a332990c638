-- The minimap is a viewport onto a layer that only it shows, where each visited room is drawn at its place in the world.
const ZOOM = 1 / 16
local minimap = {}
local chart: Thing

screen.layer("chart", { visible = false })

function minimap.show()
    chart = things.new("canvas", { layer = "chart" })
    local view = things.new("viewport", { name = "minimap", x = screen.width - 58, y = 4, w = 54, h = 34 })
    view.layers, view.lit, view.background, view.alpha = { "chart" }, false, "#0c0914", 0.85
    view.camera.zoom = ZOOM
    things.new("rect", { layer = "hud", x = view.x + 27, y = 21, w = 56, h = 36, outline = 1, color = "#8a5536" })
end

local function draw(map: Thing, left: number, top: number)
    local walls, water, size = map:tiles("Walls"), map:tiles("Water"), map.cellWidth
    local function colorAt(x: number, y: number): string?
        return if x == map.columns or walls:get(x, y) then nil elseif water:get(x, y) then "#2c5898" else "#7b7f9e"
    end
    for y = 0, map.rows - 1 do
        local first = 0
        for x = 1, map.columns do
            local color = colorAt(first, y)
            if colorAt(x, y) ~= color then
                if color then
                    chart:rect(left + first * size, top + y * size, (x - first) * size, size, color)
                end
                first = x
            end
        end
    end
end

-- Adds a room, and marks the heroes in it for as long as it lasts.
function minimap.chart(map: Thing)
    local left, top = map.properties.worldX, map.properties.worldY
    if not chart.data[map.file] then
        chart.data[map.file] = true
        draw(map, left, top)
    end
    local view = things.find("minimap") :: ViewportThing
    view.camera:tween({ x = left + map.bounds.w / 2, y = top + map.bounds.h / 2 }, 0.3, "quad")
    for player, color in { "#ff5058", "#70e0ff" } do
        local dot = things.new("rect", { layer = "chart", w = 2 / ZOOM, h = 2 / ZOOM, color = color, visible = false })
        time.ticked:connect(function()
            local hero = things.find(`hero{player}`)
            dot.visible = hero ~= nil
            if hero then
                dot:teleport(left + hero.x, top + hero.y)
            end
        end)
    end
end

return minimap
