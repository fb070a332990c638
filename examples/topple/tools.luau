-- The nail and the scissors. That they were found is kept in the profile, which no winding takes back. That they
-- were used is kept in `state`, so winding back past a use returns the tool.
local effects = require("./effects")
local parts = require("./parts")

local tools = {}

-- How far a finger may miss by.
const REACH = 12

local function nail(x: number, y: number): boolean
    local wood = things.at(x, y, "nailable")[1] or things.inCircle(x, y, REACH, "nailable")[1]
    if not wood then
        return false
    end
    things.new("joint", { type = "weld", body = wood, anchor = { x, y }, tags = "nail" })
    local head = parts.stud(x, y)
    head.scale, head.depth = 5, 4
    head:tween({ scale = 1.4 }, 0.12)
    sound.play("hammer")
    return true
end

local function distanceToRope(rope: Thing, point: vector): number
    local from = vector.create(rope.otherAnchor.x, rope.otherAnchor.y)
    local span = vector.create(rope.body:toWorld(rope.data.along, 0)) - from
    local share = math.clamp(vector.dot(point - from, span) / vector.dot(span, span), 0, 1)
    return vector.magnitude(from + span * share - point)
end

local function cut(x: number, y: number): boolean
    for _, rope in things.all("rope") do
        if distanceToRope(rope, vector.create(x, y)) <= REACH then
            rope:destroy()
            return true
        end
    end
    return false
end

const USES = { nail = nail, scissors = cut }

function tools.reset()
    profile.set("pocket", nil)
    state.vars.used = {}
end

function tools.find(names: { string })
    profile.set("pocket", names)
end

function tools.found(): boolean
    return profile.get("pocket") ~= nil
end

function tools.unused(): { string }
    local names = {}
    for _, name in profile.get("pocket", {}) do
        if not state.vars.used[name] then
            table.insert(names, name)
        end
    end
    return names
end

-- Uses whichever tool suits what is there, and says whether one did.
function tools.use(x: number, y: number): boolean
    for _, name in tools.unused() do
        if USES[name](x, y) then
            state.vars.used[name] = true
            effects.sparkle(x, y, 10)
            return true
        end
    end
    return false
end

return tools
