-- The adventure's debug menu. It runs each time that the action "debugMenu" is pressed, and for `clew run --explore`.

local adventure = require("@clew/adventure")

type Row = { [any]: any }

local function row(name: string, value: any?, more: Row?): Row
    local made: Row = more or {}
    made[1] = i18n.verbatim(name)
    made.value = if value == nil then nil else i18n.verbatim(`{value}`)
    return made
end

-- A row that closes the menu, and then does something in the game.
local function deed(name: string, action: any, value: any?): Row
    return row(name, value, {
        run = function()
            stages.pop()
            task.queue(action)
        end,
    })
end

local function page(name: string, list: { any }, rowOf: (any, number) -> Row): Row
    return row(name, #list, {
        items = function(): { Row }
            local rows = {}
            for index, each in list do
                rows[index] = rowOf(each, index)
            end
            return rows
        end,
    })
end

-- A deed waits its turn, and by then the hotspot may be gone.
local function invoke(verb: string, target: string, item: any?)
    if table.find(adventure.hotspots, target) then
        adventure.invoke(verb, target, item)
    end
end

local function use(name: string, item: any, target: string): Row
    return deed(name, function()
        adventure.give(item)
        invoke("use", target, item)
    end)
end

local function itemRow(item: any): Row
    return row(item.name, if adventure.has(item) then "carried" else nil, {
        items = {
            deed("give", adventure.Act.give(item)),
            deed("take away", adventure.Act.takeAway(item)),
            deed("select", function()
                adventure.give(item)
                adventure.held = item
            end),
            deed("use on self", item.useSelf),
            page("use with", adventure.hotspots, function(target: string): Row
                return use(target, item, target)
            end),
            page("use with an item", adventure.items, function(other: any): Row
                return deed(other.name, function()
                    adventure.give(item)
                    adventure.give(other)
                    task.queue(item.useWith[other.name] or other.useWith[item.name] or {})
                end)
            end),
        },
    })
end

local function hotspotRow(target: string): Row
    local rows = {}
    for _, verb in adventure.verbs do
        if table.find(adventure.commands, `{verb.name} {target}`) then
            table.insert(rows, deed(verb.name, Step.call(invoke, verb.name, target)))
        end
    end
    table.insert(
        rows,
        page("use with", adventure.items, function(item: any): Row
            return use(item.name, item, target)
        end)
    )
    return row(target, nil, { items = rows })
end

local function explored(path: { number }, action: any?): { Row }
    local rows = { if action then deed("run", action) else nil }
    for number, found in adventure._explore(path) do
        local deeper = table.clone(path)
        table.insert(deeper, number)
        local function items(): { Row }
            return explored(deeper, found.action)
        end
        table.insert(rows, row(found.name, found.value, { items = if found.opens or found.action then items else nil }))
    end
    return rows
end

local function exitRow(exit: any, index: number): Row
    local rows = { deed("go", adventure.Act.goTo(exit.to)) }
    local flag = adventure._flagOfExit(index)
    if flag then
        table.insert(rows, deed(`set {flag}`, Step.setFlag(flag)))
        table.insert(rows, deed(`clear {flag}`, Step.setFlag(flag, false)))
    end
    return row(if exit.to then exit.to.name else "back", if exit.needs then "open" else "blocked", { items = rows })
end

-- Choosing a row turns a flag over.
local function stateRows(values: { [any]: any }): () -> { Row }
    return function(): { Row }
        local rows = {}
        for name, value in values do
            local function flip()
                values[name] = not value
            end
            table.insert(rows, row(`{name}`, value, { run = if type(value) == "boolean" then flip else nil }))
        end
        return rows
    end
end

local function exploredWhole(): { Row }
    return explored({})
end

local footer = i18n.verbatim("Enter opens or runs, and Backspace goes back")

if state.place == "@explorer" then
    ui.menu({
        i18n.verbatim("Explorer"),
        items = exploredWhole,
        footer = footer,
        closable = false,
        wShare = 1,
        hShare = 1,
    })
    return
end

local hotspots = {}
for index, target in adventure.hotspots do
    hotspots[index] = hotspotRow(target)
end

local rows = {
    page("Scenes", adventure.scenes, function(scene: any): Row
        return deed(scene.name, adventure.Act.goTo(scene), if scene == adventure.here then "here" else nil)
    end),
    page("Items", adventure.items, itemRow),
    row("Action points", #hotspots, { items = hotspots }),
    page("Exits", if adventure.here then adventure.here.exits else {}, exitRow),
    row("Flags", nil, { items = stateRows(state.flags) }),
    row("Vars", nil, { items = stateRows(state.vars) }),
    row("Explorer", nil, { items = exploredWhole }),
}
for _, own in adventure.debugRows or {} do
    table.insert(rows, own)
end

stages.push(function()
    ui.menu({ i18n.verbatim("Debug"), items = rows, footer = footer }):wait()
    stages.pop()
end)
