-- The six accidents. Left alone, each one breaks its egg.
local eggs = require("./eggs")
local parts = require("./parts")

export type Level = { title: string, hint: string, tools: { string }, seconds: number, build: () -> () }

const FLOOR = parts.FLOOR

local function trapdoor()
    parts.shelf(70, 110, 250, 150)
    local door = parts.plank(254, 151, 366, 176)
    parts.hinge(door, 257, 152)
    parts.rope(door, 360, 60, 50).breakForce = 285
    parts.shelf(370, 179, 450, 197)
    parts.shelf(470, 262, 580, 262)
    parts.shelf(576, 258, 576, 190)
    parts.tower(368, FLOOR, 1)
    eggs.nest(540, 246)
    eggs.lay(90, 101)
end

local function swing()
    parts.rope(eggs.lay(150, 70), 320, 50)
    parts.tower(440, FLOOR, 4)
    eggs.nest(330, FLOOR - 12)
end

local function dominoes()
    parts.shelf(20, 62, 240, 96)
    eggs.lay(70, 57).vx = 24
    local ramp = parts.plank(420, 240, 420, 96)
    parts.hinge(ramp, 420, 236)
    ramp.spinDrag = 4
    parts.shelf(430, 140, 630, 140)
    for i = 0, 5 do
        local domino = parts.stone(456 + i * 24, 136, 7, 44)
        domino.density, domino.friction = 3, 0.2
    end
    parts.weight(614, 96).vx = -100
    eggs.nest(470, FLOOR - 12)
    parts.shelf(506, FLOOR, 506, 220)
end

local function cart()
    parts.shelf(610, 62, 380, 108)
    eggs.lay(590, 53)
    local bed = parts.cart(50, 600)
    local nest = eggs.nest(bed.x, bed.y - 16)
    nest.type = "dynamic"
    nest:tag("nailable")
    things.new("joint", { type = "weld", body = nest, other = bed })
    parts.tower(490, FLOOR, 4)
end

local function seesaw()
    local lever = parts.plank(296, 293, 444, 259)
    local pivot = parts.hinge(lever, 370, 276)
    pivot.min, pivot.max = 0, 26
    local lip = parts.plank(294, 289, 291, 276)
    things.new("joint", { type = "weld", body = lip, other = lever })
    eggs.lay(306, 276)
    parts.rope(parts.weight(510, 56), 300, 56)
    parts.tower(200, FLOOR, 3)
    parts.shelf(490, 236, 564, 236)
    parts.shelf(560, 232, 560, 100)
    eggs.nest(525, 220)
end

local function mill()
    parts.rope(eggs.lay(50, 50), 180, 44)
    parts.shelf(280, 150, 340, 150)
    parts.tower(300, 146, 2)
    parts.sail(340, 224, 144, 70, -80)
    eggs.nest(500, FLOOR - 12)
    parts.shelf(536, FLOOR, 536, 200)
end

local levels: { Level } = {
    {
        title = "The trapdoor",
        hint = "Tap pale wood to nail it to the wall. Stop that plank from dropping.",
        tools = { "nail" },
        seconds = 6.4,
        build = trapdoor,
    },
    {
        title = "The swing",
        hint = "Tap a red cord to cut it. But when?",
        tools = { "scissors" },
        seconds = 3.2,
        build = swing,
    },
    {
        title = "Special delivery",
        hint = "The dots show where the egg fell. The nest was there too, once.",
        tools = { "nail" },
        seconds = 5.6,
        build = cart,
    },
    {
        title = "Dominoes",
        hint = "A falling plank is a ramp, for a moment.",
        tools = { "nail" },
        seconds = 6.4,
        build = dominoes,
    },
    {
        title = "The seesaw",
        hint = "That weight could do some good.",
        tools = { "scissors" },
        seconds = 4,
        build = seesaw,
    },
    {
        title = "The mill",
        hint = "Two tools, and two moments.",
        tools = { "nail", "scissors" },
        seconds = 4,
        build = mill,
    },
}

return levels
