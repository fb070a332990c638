--!strict
-- Runs a game's [event] tags, as require("@clew/events"). docs/mwl.md describes them.

export type Tag = { [any]: any }
export type Context = { unit: any?, x: number?, y: number?, side: number? }
export type Command = (Tag, Context) -> ()

const ROUNDS = 1000
const MOST_ROUNDS = 100000

const commands: { [string]: Command } = {}
const events = { commands = commands, board = nil :: any?, finished = Event.new() }

-- Variables

-- The table and the key that a path such as "party[0].hp" leads to. MWL's lists count from 0.
local function placeOf(path: string, makes: boolean): (any, any)
    local holder: any, key: any = state.vars, nil
    for bracket, part in path:gmatch("(%[?)([^%.%[%]]+)") do
        if key ~= nil then
            if holder[key] == nil and makes then
                holder[key] = {}
            end
            holder = holder[key] or {}
        end
        key = if bracket == "[" then (tonumber(part) or 0) + 1 else part
    end
    return holder, key
end

local function get(path: string): any
    local holder, key = placeOf(path, false)
    return holder[key]
end

local function set(path: string, value: any)
    local holder, key = placeOf(path, true)
    holder[key] = value
end

local function valueOf(written: string): any
    return if written:sub(1, 1) == "(" then state.evaluate(written) else get(written)
end

const NAME = "[%a_][%w_%.%[%]]*"

-- Calls `fill` for each $name and $(expression), and puts what it gives in their places.
local function substituted(text: string, fill: (any) -> string): string
    local pieces, from = {}, 1
    while true do
        local at = text:find("$", from, true)
        if not at then
            return table.concat(pieces) .. text:sub(from)
        end
        local written = text:match("^%b()", at + 1) or (text:match(`^{NAME}`, at + 1) or ""):match("^(.-)%.*$") or ""
        table.insert(pieces, text:sub(from, at - 1) .. (if written == "" then "$" else fill(valueOf(written))))
        from = at + 1 + #written
    end
end

local function plain(value: any): string
    return if value == nil then "" else tostring(value)
end

-- An attribute that is only a variable keeps that variable's type.
local function expanded(value: any): any
    if type(value) ~= "string" then
        return value
    end
    local whole = value:match(`^%$({NAME})$`) or value:match("^%$(%b())$")
    return if whole then valueOf(whole) else substituted(value, plain)
end

local function wording(text: any): any
    local words = i18n.text(text or "")
    if not words:find("$", 1, true) then
        return text or ""
    end
    local values, count = {}, 0
    local frame = substituted((words:gsub("[{}]", "%0%0")), function(value: any): string
        count += 1
        values[`v{count}`] = i18n.verbatim(plain(value))
        return `\{v{count}}`
    end)
    return if count > 0 then i18n.t(frame, values) else text
end

-- Guards

local function board(tag: Tag): any
    return events.board or error(`[{tag.tag}] needs a board: set require("@clew/events").board`, 0)
end

local function isAmong(value: any, list: any): boolean
    if type(list) == "table" then
        return table.find(list, value) ~= nil
    end
    for each in plain(expanded(list)):gmatch("[^,%s]+") do
        local low, high = each:match("^(%d+)%-(%d+)$")
        local number = tonumber(value)
        if
            each == plain(value)
            or (low and number and number >= tonumber(low) :: number and number <= tonumber(high) :: number)
        then
            return true
        end
    end
    return false
end

-- A side is given by its id, or by its number from 1.
local function sideOf(tag: Tag): any
    local side = expanded(tag.side)
    local own = board(tag)
    return if side == nil then own.current else own.sides[side] or own:side(tostring(side))
end

local function unitsLike(filter: Tag): { any }
    local found = {}
    for _, unit in board(filter).units do
        local fits = filter.side == nil or unit.side == sideOf(filter).id
        for key, own in { id = unit.id or "", unit = unit.id or "", type = unit.typeId, x = unit.x, y = unit.y } :: Tag do
            fits = fits and (filter[key] == nil or isAmong(own, filter[key]))
        end
        if fits then
            table.insert(found, unit)
        end
    end
    return found
end

local function childOf(tag: Tag, name: string): Tag?
    for _, child in ipairs(tag) do
        if child.tag == name then
            return child
        end
    end
    return nil
end

local function unitsOf(tag: Tag): { any }
    return unitsLike(childOf(tag, "filter") or tag)
end

local function compares(tag: Tag): boolean
    local value = get(tag.variable or tag.name)
    local function difference(key: string): number
        return (tonumber(value) or 0) - (tonumber(expanded(tag[key])) or 0)
    end
    local results: { [string]: boolean } = {
        equals = plain(value) == plain(expanded(tag.equals)),
        not_equals = plain(value) ~= plain(expanded(tag.not_equals)),
        ["in"] = isAmong(value, tag["in"]),
        not_in = not isAmong(value, tag.not_in),
        less_than = difference("less_than") < 0,
        greater_than = difference("greater_than") > 0,
        less_than_or_equal_to = difference("less_than_or_equal_to") <= 0,
        greater_than_or_equal_to = difference("greater_than_or_equal_to") >= 0,
    }
    local isCompared = false
    for key, holds in results do
        if tag[key] ~= nil and not holds then
            return false
        end
        isCompared = isCompared or tag[key] ~= nil
    end
    return isCompared or not not value
end

const GUARDS =
    { condition = true, variable = true, filter = true, have_unit = true, filter_condition = true, predicate = true }

local function holds(tag: Tag, context: Context): boolean
    if tag.test then
        local result = tag.test()
        if not result or result == 0 or result == "" then
            return false
        end
    end
    if tag.tag == "filter" or tag.tag == "have_unit" then
        return #unitsLike(tag) > 0
    elseif tag.tag == "predicate" then
        return not tag.hook or not not tag.hook(tag, context)
    elseif (type(tag.variable) == "string" or (tag.tag == "variable" and tag.name)) and not compares(tag) then
        return false
    end
    for _, child in ipairs(tag) do
        if GUARDS[child.tag] and not holds(child, context) then
            return false
        end
    end
    return true
end

-- Commands

local function runAll(tag: Tag?, context: Context)
    for _, child in ipairs(tag or {}) do
        local name = child.tag
        if name == "then" or name == "do" then
            runAll(child, context)
        elseif not GUARDS[name] and name ~= "else" then
            local command = commands[name]
                or error(`[{name}] is no command; add it to require("@clew/events").commands`, 0)
            command(child, context)
        end
    end
end

local function runEvent(event: Tag, key: string, context: Context): boolean
    local isOnce = if event.once == nil then (event.on or event.trigger) == "moveto" else event.once
    if (isOnce and state.count(`event:{key}`) > 0) or not holds(event, context) then
        return false
    end
    if isOnce then
        state.note(`event:{key}`)
    end
    if type(event.hook) == "function" then
        event.hook(event, context)
    end
    runAll(event, context)
    return true
end

local function isAbout(event: Tag, context: Context): boolean
    local unit = context.unit
    local given: Tag = {
        unit = if type(unit) == "userdata" then (unit :: any).id else unit,
        x = context.x,
        y = context.y,
        side = context.side,
    }
    for _, key in { "unit", "x", "y", "side" } do
        if event[key] ~= nil and not isAmong(given[key], event[key]) then
            return false
        end
    end
    return true
end

-- Runs the events whose `on` is that, and whose guards hold, and waits for them. The context may have unit, x, y and side.
function events.fire(trigger: string, context: Context?)
    for key, event in data.event do
        if isAmong(trigger, event.on or event.trigger) and isAbout(event, context or {}) then
            runEvent(event, tostring(key), context or {})
        end
    end
end

-- Runs the one with that id, whatever its `on`. False if its guards did not hold.
function events.run(id: string, context: Context?): boolean
    return runEvent(data.event[id] or error(`there is no event '{id}'`, 2), id, context or {})
end

local function speak(tag: Tag, context: Context)
    local offered, choices = {}, {}
    for _, child in ipairs(tag) do
        if child.tag == "choice" and holds(child, context) then
            table.insert(offered, child)
            table.insert(choices, wording(child.text or child.message))
        end
    end
    local speaker = tag.speaker and wording(tostring(tag.speaker))
    local chosen: any = ui.say({
        wording(tag.text or tag.message),
        speaker = speaker,
        portrait = tag.portrait or tag.image,
        choices = choices,
    })
    local choice = offered[chosen or 0]
    runAll(choice, context)
    if choice and choice.event then
        events.run(choice.event, context)
    end
end

commands.say, commands.message = speak, speak

commands.dialogue = function(tag: Tag, context: Context)
    local lines = if tag.id and #tag == 0
        then data.dialogue[tag.id] or error(`there is no dialogue '{tag.id}'`, 0)
        else tag
    local last: Tag = { text = lines.text, speaker = lines.speaker }
    for _, line in ipairs(lines) do
        if line.tag == "choice" then
            table.insert(last, line)
        else
            if last.text or last.message then
                speak(last, context)
            end
            last = table.clone(line)
        end
    end
    speak(last, context)
end

commands.set_variable = function(tag: Tag)
    local value = if tag.value ~= nil then expanded(tag.value) else get(tag.name)
    local function operand(key: string, otherwise: number): number
        local given = expanded(tag[key])
        return if given == nil then otherwise else tonumber(given) or state.evaluate(given)
    end
    if tag.add or tag.sub or tag.multiply or tag.divide then
        value = ((value or 0) + operand("add", 0) - operand("sub", 0)) * operand("multiply", 1) / operand("divide", 1)
    end
    set(tag.name, value)
end

commands["if"] = function(tag: Tag, context: Context)
    runAll(if holds(tag, context) then tag else childOf(tag, "else"), context)
end

commands["while"] = function(tag: Tag, context: Context)
    local most = math.min(tag.max or ROUNDS, MOST_ROUNDS)
    for _ = 0, most do
        if not holds(tag, context) then
            return
        end
        runAll(tag, context)
    end
    error(`a [while] went round more than {most} times`, 0)
end

commands.foreach = function(tag: Tag, context: Context)
    for index, item in ipairs(table.clone(get(tag.array) or {})) do
        set(tag.variable or "this_item", item)
        set(tag.index_var or "i", index - 1)
        runAll(tag, context)
    end
end

commands.switch = function(tag: Tag, context: Context)
    for _, child in ipairs(tag) do
        if child.tag == "case" and isAmong(get(tag.variable), child.value) then
            return runAll(child, context)
        end
    end
    runAll(childOf(tag, "default") or childOf(tag, "else"), context)
end

commands.hook = function(tag: Tag, context: Context)
    (tag.hook or tag.name)(tag, context)
end

commands.fire_event = function(tag: Tag, context: Context)
    if tag.id then
        events.run(tag.id, context)
    else
        events.fire(tag.name or tag.on, context)
    end
end

local function finish(tag: Tag)
    local isLost = tag.tag == "lose" or tag.result == "defeat"
    state.vars.status = if isLost then "lost" else "won"
    events.finished:fire(state.vars.status, tag)
end

commands.win, commands.lose, commands.endlevel = finish, finish, finish

-- Commands for a board

local function cellOf(tag: Tag): Tag
    return { x = expanded(tag.x), y = expanded(tag.y) }
end

local function unitNamed(tag: Tag, id: any): any
    return board(tag):find(plain(expanded(id))) or error(`[{tag.tag}] names no unit that is on the board`, 0)
end

commands.spawn = function(tag: Tag)
    board(tag):spawn({
        type = expanded(tag.type),
        id = tag.id,
        side = sideOf(tag).id,
        x = expanded(tag.x),
        y = expanded(tag.y),
    })
end

commands.move = function(tag: Tag, context: Context)
    local unit = unitNamed(tag, tag.unit or tag.id)
    if #board(tag):move(unit, cellOf(tag)) == 0 then
        error(`[move] cannot take '{unit.id}' to {tag.x}, {tag.y}`, 0)
    end
    events.fire("moveto", { unit = unit, x = unit.x, y = unit.y, side = context.side })
end

commands.attack = function(tag: Tag)
    local unit = unitNamed(tag, tag.defender or tag.target)
    unit.hp -= expanded(tag.amount) or 0
    if unit.hp <= 0 then
        board(tag):remove(unit)
    end
end

commands.kill = function(tag: Tag)
    for _, unit in unitsOf(tag) do
        board(tag):remove(unit)
    end
end

commands.heal_unit = function(tag: Tag)
    for _, unit in unitsOf(tag) do
        unit.hp = math.min(unit.maxHp, unit.hp + (tonumber(expanded(tag.amount)) or unit.maxHp))
    end
end

commands.modify_unit = function(tag: Tag)
    for _, unit in unitsOf(tag) do
        for _, key in { "hp", "moves", "experience", "name", "loyal", "leader" } do
            if tag[key] ~= nil then
                unit[key] = expanded(tag[key])
            end
        end
    end
end

commands.store_unit = function(tag: Tag)
    local stored = {}
    for index, unit in unitsOf(tag) do
        stored[index] = { id = unit.id, type = unit.typeId, side = unit.side, x = unit.x, y = unit.y, hp = unit.hp }
        if tag.kill then
            board(tag):remove(unit)
        end
    end
    set(tag.variable or "unit", stored)
end

commands.unstore_unit = function(tag: Tag)
    local stored = get(tag.variable or "unit") or {}
    for _, each in if stored.type then { stored } else stored do
        local unit = each.id and board(tag):find(each.id)
            or board(tag):spawn({
                id = each.id,
                type = each.type,
                side = each.side,
                x = tag.x or each.x,
                y = tag.y or each.y,
            })
        unit.hp = each.hp
    end
end

commands.recall = function(tag: Tag)
    for _, unit in sideOf(tag).recallList do
        if (tag.id == nil or unit.id == tag.id) and (tag.type == nil or unit.typeId == tag.type) then
            assert(board(tag):recall(unit, tag.x and cellOf(tag)))
            return
        end
    end
end

commands.role = function(tag: Tag)
    local unit = unitsOf(tag)[1]
    set(`roles.{tag.role}`, unit and unit.id)
end

commands.gold = function(tag: Tag)
    sideOf(tag).gold += expanded(tag.amount)
end

commands.set_terrain = function(tag: Tag)
    board(tag):setTerrain(cellOf(tag), tag.terrain)
end

commands.capture_village = function(tag: Tag)
    board(tag):capture(cellOf(tag), tag.side and sideOf(tag).id)
end

commands.clear_shroud = function(tag: Tag)
    sideOf(tag).fog = false
end

commands.end_turn = function(tag: Tag)
    local turn = board(tag).turn
    board(tag):endTurn()
    if board(tag).turn > turn then
        events.fire("turn")
    end
end

return events
