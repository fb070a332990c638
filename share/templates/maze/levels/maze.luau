-- A new maze for every game. A try that fails comes back to the same one, with the clock wound back.
const ACROSS, DOWN = 8, 5 -- Rooms. More of them need a smaller zoom in Level > Camera.
const SPACING = 3 -- Tiles from the middle of one room to the next.
const SECONDS = 30

local start, clock = assert(things.find("start")), assert(things.find("clock"))
local dice = random.new()

-- Every room begins as an island. Bridges are tried in a random order, and one is built only if it joins two islands,
-- so in the end there is exactly one way between any two rooms.
local islandOf: { number } = {}
local bridges = {}
for room = 1, ACROSS * DOWN do
    islandOf[room] = room
    if room % ACROSS ~= 0 then
        table.insert(bridges, { from = room, to = room + 1 })
    end
    if room + ACROSS <= ACROSS * DOWN then
        table.insert(bridges, { from = room, to = room + ACROSS })
    end
end
dice:shuffle(bridges)

local function middleOf(room: number): (number, number)
    return start.x + (room - 1) % ACROSS * SPACING, start.y + (room - 1) // ACROSS * SPACING
end

for _, bridge in bridges do
    local kept, joined = islandOf[bridge.from], islandOf[bridge.to]
    if kept == joined then
        continue
    end
    for room, island in islandOf do
        if island == joined then
            islandOf[room] = kept
        end
    end
    -- One floor covers both rooms and the water between them.
    local left, top = middleOf(bridge.from)
    local right, bottom = middleOf(bridge.to)
    things.new("floor", {
        x = (left + right) / 2,
        y = (top + bottom) / 2,
        w = right - left + start.w,
        h = bottom - top + start.h,
    })
end

local x, y = middleOf(ACROSS * DOWN)
things.new("goal", { name = "goal", x = x, y = y, w = 1.4, h = 1.4 })
level.checkpoint()

for left = SECONDS, 1, -1 do
    if not level.playing then
        return
    end
    clock.text = `{left}`
    clock.color = if left <= 5 then "#ff8787" else "white"
    wait(1)
end
level.fail()
