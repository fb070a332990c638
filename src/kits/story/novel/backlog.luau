--!strict
-- The screen that lists what has been said, and plays its recordings again.

const history: any = require("@clew/novel-history")
const story: any = require("@clew/story")

-- A menu reads all its rows in every tick, so it is given only so many pages.
const PAGES_AT_ONCE = 40

local playing: any = nil

local function say(english: string): any
    return i18n.t({ english, context = "clew" })
end

local function hush()
    if playing then
        playing:stop(0.05)
        playing = nil
    end
end

local function rowOf(line: any): any
    local text, name = history.textOf(line), history.nameOf(line)
    local voice = i18n.voice(text)
    local words = story.plain(text)
    return {
        i18n.verbatim(if name then `{story.plain(name)}: {words}` else words),
        body = text,
        value = voice and say("Listen"),
        run = function()
            hush()
            playing = voice and sound.play(voice, { bus = "voice" })
        end,
    }
end

-- The pages up to `last`, with the cursor on the first of them or on the last.
local function fill(menu: any, last: number, isFromTop: boolean)
    local rows = {}
    local first = math.max(1, last - PAGES_AT_ONCE + 1)
    local function addLink(label: string, to: number)
        local function follow()
            fill(menu, to, to > last)
        end
        table.insert(rows, { say(label), run = follow })
    end
    if first > 1 then
        addLink("Earlier lines", first - 1)
    end
    for number = first, last do
        local page = history.page(number)
        if page.line then
            table.insert(rows, rowOf(page.line))
        end
        if page.question and page.question.chosen then
            local answer = rowOf(page.question.options[page.question.chosen])
            answer[1] = i18n.verbatim(`» {story.plain(answer.body)}`)
            table.insert(rows, answer)
        end
    end
    local selected = if isFromTop then 2 else math.max(#rows, 1)
    if last < history.count() then
        addLink("Later lines", math.min(last + PAGES_AT_ONCE, history.count()))
    end
    menu.items = rows
    menu.selected = selected
end

return function()
    stages.push(function()
        local menu = ui.menu({ say("Backlog"), name = "backlog" })
        fill(menu, history.count(), false)
        menu:wait()
        hush()
        stages.pop()
    end)
end
