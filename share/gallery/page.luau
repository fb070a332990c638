-- Lays the examples out as a page of cards, which may be taller than the screen.
export type Example = { path: string, title: string, image: string, lesson: boolean }
export type Card = { example: Example, thing: Thing, picture: Thing, frame: Thing, title: Thing }

const MARGIN, GAP, THREAD, QUIET = 108, 24, "#ff8a5c", "#8f99c2"

local page = { cards = {} :: { Card }, height = 0, margin = MARGIN }

-- A clew is a ball of thread, and this one runs off along the top of the page.
local function drawHeading()
    things.new("glow", { x = 140, y = 30, w = 1300, h = 700, color = "#3a2f7d", alpha = 0.7, depth = -2 })
    things.new("glow", { x = 1200, y = 700, w = 1300, h = 900, color = "#124a66", alpha = 0.6, depth = -2 })
    local ball = things.new("canvas", { x = MARGIN + 28, y = 60, spin = 12, depth = 1 })
    ball:circle(0, 0, 28, THREAD)
    for offset = -18, 18, 9 do
        local reach = math.sqrt(27 ^ 2 - offset ^ 2)
        local strand = { color = "#b8452f", width = 2 }
        if offset <= 0 then
            ball:path({ -reach, offset, -reach / 2, offset - 3, reach / 2, offset - 3, reach, offset }, strand)
        end
        ball:path({ offset, -1, offset + 2, reach / 2, offset, reach }, strand)
    end
    local points = {}
    for x = MARGIN + 28, screen.width + 8, 8 do
        local along = x - MARGIN - 28
        table.insert(points, { x = x, y = 87 + 12 * (1 - math.exp(-along / 40)) + math.sin(along / 70) * along / 130 })
    end
    things.new("canvas"):path(points, { color = THREAD, width = 2.5 })
    things.new("text", { x = MARGIN + 72, y = 57, align = "left", size = 52, bold = true, text = "Clew" })
    local advice = "Start a game of your own with:  clew new my-game"
    things.new("text", { x = screen.width - MARGIN, y = 60, align = "right", size = 20, color = QUIET, text = advice })
end

local function addCard(example: Example, x: number, y: number, w: number, h: number)
    local thing = things.new("group", { x = x, y = y, w = w, h = h })
    local function add(kind: string, properties: { [string]: any }): Thing
        properties.parent = thing
        return things.new(kind, properties)
    end
    add("rect", { y = 6, w = w, h = h, radius = 14, color = "#00000050" })
    table.insert(page.cards, {
        example = example,
        thing = thing,
        frame = add("rect", { w = w + 10, h = h + 10, radius = 17, color = THREAD, alpha = 0 }),
        picture = add("sprite", {
            image = example.image,
            w = w,
            h = h,
            shader = "rounded.frag",
            uniforms = { size = { w, h } },
        }),
        title = add("text", {
            y = h / 2 + 22,
            size = if example.lesson then 18 else 22,
            bold = true,
            text = if example.lesson then example.title:gsub("^%l", string.upper) else example.title,
        }),
    })
end

local function addShelf(heading: string, examples: { Example }, columns: number)
    if #examples == 0 then
        return
    end
    local label = { x = MARGIN, y = page.height + 10, align = "left", size = 15, bold = true, color = QUIET }
    things.new("text", label).text = heading
    local w = (screen.width - 2 * MARGIN - (columns - 1) * GAP) / columns
    local h = w * 9 / 16
    local top, pitch = page.height + 34, h + 52
    for i, example in examples do
        local column, row = (i - 1) % columns, (i - 1) // columns
        addCard(example, MARGIN + column * (w + GAP) + w / 2, top + row * pitch + h / 2, w, h)
    end
    page.height = top + math.ceil(#examples / columns) * pitch - 10
end

function page.build(examples: { Example })
    local games, lessons = {}, {}
    for _, example in examples do
        table.insert(if example.lesson then lessons else games, example)
    end
    drawHeading()
    page.height = 112
    -- The fewer the games, the larger their pictures.
    addShelf("GAMES", games, math.clamp(math.ceil(math.sqrt(#games + 1)), 2, 4))
    addShelf("LESSONS", lessons, 5)
end

return page
