--!strict
-- A novel's endings: the card that closes the story, and the gallery of those that the player has found.

export type Ending = { node: string, title: any, text: any?, image: string? }

const gallery = { endings = {} :: { Ending } }

local function say(english: string, values: { [string]: any }?): any
    return i18n.t({ english, context = "clew" }, values)
end

-- The profile also knows an ending by its title, in case its node is renamed. Nil if another has that title too.
local function markOfTitle(node: string): string?
    local ids: { [string]: string }, uses: { [string]: number } = {}, {}
    for _, ending in gallery.endings do
        local id = i18n.id(ending.title or "")
        ids[ending.node], uses[id] = id, (uses[id] or 0) + 1
    end
    return if ids[node] and uses[ids[node]] == 1 then `ending titled:{ids[node]}` else nil
end

function gallery.has(node: string): boolean
    if profile.get(`ending:{node}`) == true then
        return true
    end
    local mark = markOfTitle(node)
    local former = mark and profile.get(mark)
    for _, ending in gallery.endings do
        if ending.node == former then
            return false
        end
    end
    return former ~= nil
end

local function tally(): { [string]: number }
    local found = 0
    for _, ending in gallery.endings do
        found += if gallery.has(ending.node) then 1 else 0
    end
    return { found = found, all = #gallery.endings }
end

local function showCard(ending: Ending?)
    local picture = ending and ending.image and ui.image({ image = ending.image, layer = 510, wShare = 1, hShare = 1 })
    local card = ui.messageBox({
        name = "ending",
        layer = 520,
        speaker = if ending then ending.title else say("The end"),
        text = ending and ending.text,
        pages = if #gallery.endings > 0 then { say("Endings found: {found} of {all}", tally()) } else nil,
        keepsPages = true,
    })
    card:wait()
    if picture then
        picture:close()
    end
end

-- Notes the ending of that node, if it is one, and shows it until the player goes on.
function gallery.finish(node: string)
    for _, ending in gallery.endings do
        if ending.node == node then
            profile.set(`ending:{node}`, true)
            local mark = markOfTitle(node)
            if mark then
                profile.set(mark, node)
            end
            return showCard(ending)
        end
    end
    return showCard(nil)
end

local function rows(): { any }
    local all = {}
    for index, ending in gallery.endings do
        local function show()
            showCard(ending)
        end
        all[index] = if gallery.has(ending.node)
            then { ending.title, image = ending.image, run = show }
            else { say("Not yet found"), enabled = false }
    end
    return all
end

-- The row of a menu that opens it.
function gallery.row(): any
    return { say("Endings"), items = rows, when = #gallery.endings > 0 }
end

return gallery
