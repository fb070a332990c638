-- The gallery: choosing an example with keys, a mouse or a gamepad.
local gallery = require("@clew/gallery")
local page = require("./page")

const FOOTER = 40
const WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

page.build(gallery.examples)

local footer = things.new("group", { layer = "hud", y = screen.height - FOOTER / 2 })
things.new("rect", { parent = footer, originX = 0, w = screen.width, h = FOOTER, color = "#0a0d1cf0" })
local command = things.new("text", { parent = footer, x = page.margin, align = "left", size = 16, color = "#ffb899" })
local help = things.new("text", { parent = footer, x = screen.width - page.margin, align = "right", size = 16 })
help.text, help.color = "Enter, A or a click plays.   F10 comes back here.   Esc quits.", "#8f99c2"

local chosen: page.Card? = nil
local scroll = 0

local function scrollTo(top: number)
    scroll = math.clamp(top, 0, math.max(0, page.height + FOOTER - screen.height))
end

local function highlight(card: page.Card, on: boolean)
    card.thing:tween({ scale = if on then 1.02 else 1 }, 0.2, "back")
    card.frame:tween({ alpha = if on then 1 else 0 }, 0.12)
    card.picture:tween({ color = if on then "white" else "#e2e5f0" }, 0.12)
    card.title.color = if on then "white" else "#aab2d5"
end

local function choose(card: page.Card?)
    if not card or card == chosen then
        return
    end
    if chosen then
        highlight(chosen, false)
        sound.play("@blip", 0.25)
    end
    chosen = card
    highlight(card, true)
    command.text = `clew run examples/{card.example.path}`
end

-- Scrolls no further than it takes to show a card with its shelf's heading and its title.
local function reveal(card: page.Card)
    local top, bottom = card.thing.y - card.thing.h / 2 - 150, card.thing.y + card.thing.h / 2 + 42
    scrollTo(math.clamp(scroll, bottom + FOOTER - screen.height, top))
end

-- Left and right go through the cards in order, and up and down to the nearest in the next row.
local function neighbour(card: page.Card, way: { number }): page.Card?
    if way[1] ~= 0 then
        return page.cards[table.find(page.cards, card) + way[1]]
    end
    local best, least = nil, math.huge
    for _, other in page.cards do
        local ahead = (other.thing.y - card.thing.y) * way[2]
        local cost = ahead * 100 + math.abs(other.thing.x - card.thing.x)
        if ahead > 0 and cost < least then
            best, least = other, cost
        end
    end
    return best
end

local function cardUnderPointer(): page.Card?
    local x, y = input.pointer()
    for _, card in page.cards do
        local box = card.thing
        local inside = math.abs(x - box.x) <= box.w / 2 and math.abs(y - box.y - 18) <= box.h / 2 + 18
        if inside and y - scroll < screen.height - FOOTER then
            return card
        end
    end
    return nil
end

local function play(card: page.Card?)
    if card then
        profile.set("chosen", card.example.path)
        gallery.open(card.example)
    end
end

input.began:connect(function(action: string)
    if WAYS[action] and chosen then
        choose(neighbour(chosen, WAYS[action]))
        reveal(chosen)
    elseif action == "confirm" then
        play(chosen)
    elseif action == "click" then
        play(cardUnderPointer())
    elseif action == "menu" then
        game.quit()
    end
end)

-- A pointer that lies still chooses nothing, so it does not fight with the keys.
local pointerX, pointerY = input.screenPointer()
time.ticked:connect(function()
    local x, y = input.screenPointer()
    local _, notches = input.wheel()
    scrollTo(scroll + notches * 80)
    camera.y = math.lerp(camera.y, scroll + screen.height / 2, 0.25)
    if x ~= pointerX or y ~= pointerY or notches ~= 0 then
        pointerX, pointerY = x, y
        choose(cardUnderPointer())
    end
end)

local first = page.cards[1]
for _, card in page.cards do
    highlight(card, false)
    first = if card.example.path == profile.get("chosen") then card else first
end
if first then
    choose(first)
    reveal(first)
    camera.teleport(screen.width / 2, scroll + screen.height / 2)
else
    command.text = "There are no examples beside this copy of Clew"
end
