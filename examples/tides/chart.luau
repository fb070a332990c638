-- Builds islands from a picture in text, one character to a tile.
--
--   #  sand     ,  grass    T  a palm      H  a hut    L  the lighthouse
--   o  a coin   F  a flag   *  the goal    @  sand that the chart is placed by
--
-- A level gives other characters a meaning in its legend. Land is under every character but those listed as `wet`.
local effects = require("./effects")
local scenery = require("./scenery")

export type Box = { x: number, y: number, w: number, h: number }
export type Options = { at: Point?, wet: string?, legend: { [string]: (Box) -> () }? }

local chart = {}

-- A checkpoint. It stands well inland, so a try never starts again in danger.
function chart.flag(at: Point): Thing
    local flag = things.new("group", { x = at.x, y = at.y, hit = 1.5, collides = true, tags = "flag" })
    local cloth = scenery.flagpole(flag)
    flag.touched:once(function()
        cloth:tween({ y = -1.9, color = "#38d9a9" }, 0.5, "back")
        effects.sparkle(flag, "#96f2d7", 16)
        sound.play("flag")
        level.checkpoint()
    end)
    return flag
end

-- These stand one to a tile.
const PROPS: { [string]: (Point) -> ...unknown } = {
    T = scenery.palm,
    H = scenery.hut,
    L = scenery.lighthouse,
    F = chart.flag,
    o = function(at: Point)
        things.new("coin", { x = at.x, y = at.y })
    end,
    ["*"] = function(at: Point)
        things.new("goal", { x = at.x, y = at.y, w = 1.6, h = 1.6 })
    end,
}

-- Covers the tiles that have one of `marks` with a few large boxes.
local function boxesOf(rows: { string }, marks: string, origin: Point): { Box }
    local boxes, taken = {}, {}
    local function isFree(column: number, row: number, width: number): boolean
        for c = column, column + width - 1 do
            local mark = (rows[row] or ""):sub(c, c)
            if mark == "" or not marks:find(mark, 1, true) or taken[row * 1000 + c] then
                return false
            end
        end
        return true
    end
    for row, line in rows do
        for column = 1, #line do
            local w, h = 0, 0
            while isFree(column + w, row, 1) do
                w += 1
            end
            while w > 0 and isFree(column, row + h, w) do
                for c = column, column + w - 1 do
                    taken[(row + h) * 1000 + c] = true
                end
                h += 1
            end
            if w > 0 then
                local x, y = origin.x + column + (w - 1) / 2, origin.y + row + (h - 1) / 2
                table.insert(boxes, { x = x, y = y, w = w, h = h })
            end
        end
    end
    return boxes
end

-- The @ goes where the cube is, unless `at` says otherwise.
function chart.build(picture: string, options: Options?)
    local given: Options = options or {}
    local rows, at, legend = picture:split("\n"), given.at or player, given.legend or {}
    local origin: Point
    for row, line in rows do
        local column = line:find("@", 1, true)
        origin = if column then { x = at.x - column, y = at.y - row } else origin
    end

    local land = "#,THLoF*@"
    for mark, make in legend do
        land ..= if (given.wet or ""):find(mark, 1, true) then "" else mark
        for _, box in boxesOf(rows, mark, origin) do
            make(box)
        end
    end
    for _, box in boxesOf(rows, land, origin) do
        things.new("floor", box)
    end
    scenery.meadow(boxesOf(rows, ",THL", origin))
    for row, line in rows do
        for column, mark in line:gmatch("()(%S)") do
            local tile = { x = origin.x + column, y = origin.y + row }
            if PROPS[mark :: string] then
                PROPS[mark :: string](tile)
            elseif mark == "#" then
                scenery.litter(tile)
            end
        end
    end
end

return chart
