-- Hazards are the kit's movers and keep to timetables, so its search can find a way past them.
local effects = require("./effects")

const TILE = 32
const PROPS = "art/props.png"

things.define("platform", "mover", { image = PROPS, oneWay = true, hit = { w = TILE, h = 10, y = -11 } })
things.define("hazard", "mover", { image = PROPS, tags = "danger", sleeps = true, depth = 1, data = { damage = 1 } })

type Site = { x: number, y: number, map: Thing, dice: Random, level: number }
type Hazard = { from: number, make: (Site) -> () }

-- How far it is clear in one direction, in whole tiles and up to `most`. With `onFloor`, a drop ends it too.
local function clearance(site: Site, dx: number, dy: number, most: number, onFloor: boolean?): number
    local column, row = site.map:cellAt(site.x, site.y)
    local ground = site.map:tiles("ground")
    for tiles = 1, most do
        local x, y = column + dx * tiles, row + dy * tiles
        if ground:get(x, y) or (onFloor and not ground:get(x, y + 1)) then
            return (tiles - 1) * TILE
        end
    end
    return most * TILE
end

-- Deeper down, everything is a little quicker.
local function haste(site: Site): number
    return math.min(1.4, 1 + site.level * 0.03)
end

local function spikes(site: Site)
    things.new("sprite", {
        image = PROPS,
        clip = "spikes",
        x = site.x,
        y = site.y,
        tags = "danger",
        hit = { w = 22, h = 8, y = 12 },
    })
end

local function crumble(site: Site)
    things.new("platform", { clip = "crumble", x = site.x, y = site.y, fallsAfter = 0.5, returnsAfter = 2 })
end

local function lift(site: Site)
    local left, right = clearance(site, -1, 0, 3), clearance(site, 1, 0, 3)
    things.new("platform", {
        clip = "lift",
        x = site.x - left,
        y = site.y,
        path = { { x = left + right, y = 0 } },
        speed = 70,
        pause = 0.5,
    })
end

local function saw(site: Site)
    local left, right = clearance(site, -1, 0, 1, true), clearance(site, 1, 0, 1, true)
    things.new("hazard", {
        clip = "saw",
        x = site.x - left,
        y = site.y + 12,
        depth = -2,
        hit = 11,
        path = { { x = left + right, y = 0 } },
        speed = 60 * haste(site),
        phase = site.dice:number(2),
    })
end

local function turret(site: Site)
    local way = if clearance(site, -1, 0, 1) == 0 then 1 else -1
    local gun = things.new("prop", { clip = "turret", x = site.x, y = site.y, flipX = way < 0, depth = 2 })
    things.new("hazard", {
        clip = "pellet",
        x = site.x + way * 12,
        y = site.y,
        hit = 4,
        path = { { x = way * clearance(site, way, 0, 12), y = 0 } },
        repeats = "restart",
        speed = 170 * haste(site),
        pause = 1.2,
        phase = site.dice:number(2),
        switched = function(present: boolean, pellet: Thing)
            if present then
                gun:play("turret")
                effects.soundAt(gun, "pew")
            elseif pellet:distanceTo(camera.x, camera.y) < 400 then
                effects.sparkle(pellet, "#f08c2e")
            end
        end,
    })
end

local function laser(site: Site)
    local length, rest = clearance(site, 0, 1, 8) + TILE, 1.8 / haste(site)
    local middle = site.y + (length - TILE) / 2
    things.new("prop", { clip = "lens", x = site.x, y = site.y, depth = 2 })
    local warning = things.new("rect", { x = site.x, y = middle, w = 2, h = length, color = "#e5453f", alpha = 0 })
    warning.collides = false
    things.new("hazard", {
        data = { damage = 2 },
        clip = "beam",
        x = site.x,
        y = middle,
        h = length,
        hit = { w = 6, h = length },
        on = 1,
        off = rest,
        phase = site.dice:number(1),
        switched = function(present: boolean)
            warning.alpha = 0
            if present then
                effects.soundAt(warning, "zap")
            else
                warning:tween({ alpha = 0.9 }, rest - 0.05, "cubic", "in")
            end
        end,
    })
end

-- By the kind of a marker. `from` is the first level that has it.
return {
    spikes = { from = 1, make = spikes },
    crumble = { from = 1, make = crumble },
    lift = { from = 1, make = lift },
    saw = { from = 2, make = saw },
    turret = { from = 3, make = turret },
    laser = { from = 4, make = laser },
} :: { [string]: Hazard }
