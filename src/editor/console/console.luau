-- Runs one line of the editor's console, from the syntax tree that console_kit.cpp gives it.
local console = require("@clew/console")

type Node = { [string]: any }
--- From each local to a box with its value. A function keeps a copy, which shares the boxes.
type Frame = { [number | "..."]: any }
type Values = { [number]: any, n: number }

local operators: { [string]: (any, any) -> any } = {
    ["+"] = function(a, b)
        return a + b
    end,
    ["-"] = function(a, b)
        return a - b
    end,
    ["*"] = function(a, b)
        return a * b
    end,
    ["/"] = function(a, b)
        return a / b
    end,
    ["//"] = function(a, b)
        return a // b
    end,
    ["%"] = function(a, b)
        return a % b
    end,
    ["^"] = function(a, b)
        return a ^ b
    end,
    [".."] = function(a, b)
        return a .. b
    end,
    ["=="] = function(a, b)
        return a == b
    end,
    ["~="] = function(a, b)
        return a ~= b
    end,
    ["<"] = function(a, b)
        return a < b
    end,
    ["<="] = function(a, b)
        return a <= b
    end,
    [">"] = function(a, b)
        return a > b
    end,
    [">="] = function(a, b)
        return a >= b
    end,
    ["not"] = function(a)
        return not a
    end,
    ["negate"] = function(a)
        return -a
    end,
    ["#"] = function(a)
        return #a
    end,
}

local expressions: { [string]: (Node, Frame) -> ...any } = {}
--- Each gives "break", "continue" or the values that were returned, if it leaves its block.
local statements: { [string]: (Node, Frame) -> (string | Values)? } = {}

local function valueOf(node: Node, frame: Frame): any
    return (expressions[node.kind](node, frame))
end

local function valuesOf(nodes: { Node }, frame: Frame): Values
    local values = { n = 0 }
    for i, node in nodes do
        local given = table.pack(expressions[node.kind](node, frame))
        values.n = i - 1 + if i == #nodes then given.n else 1
        table.move(given, 1, values.n - i + 1, i, values)
    end
    return values
end

local function run(block: { Node }, frame: Frame): (string | Values)?
    for _, statement in block do
        local leaving = statements[statement.kind](statement, frame)
        if leaving then
            return leaving
        end
    end
    return nil
end

local function bind(locals: { number }, values: { any }, frame: Frame)
    for i, id in locals do
        frame[id] = { values[i] }
    end
end

local function closureOf(body: Node, outer: Frame): (...any) -> ...any
    local captured = table.clone(outer)
    return function(...)
        local frame = table.clone(captured)
        bind(body.locals, { ... }, frame)
        frame["..."] = table.pack(select(math.min(#body.locals, select("#", ...)) + 1, ...))
        local returned = run(body.block, frame) or { n = 0 }
        return table.unpack(returned, 1, returned.n)
    end
end

--- Stands for the game's variables and the globals, as a table would.
local names = setmetatable({}, {
    __index = function(_, name: string)
        return console.read(name)
    end,
    __newindex = function(_, name: string, value: any)
        console.write(name, value)
    end,
})

local function placeOf(node: Node, frame: Frame): (any, any)
    if node.kind == "index" then
        return valueOf(node.left, frame), valueOf(node.right, frame)
    end
    return if node.id then frame[node.id] else names, node.value or 1
end

for _, kind in { "local", "global", "index" } do
    expressions[kind] = function(node, frame)
        local holder, key = placeOf(node, frame)
        return holder[key]
    end
end

function expressions.constant(node)
    return node.value
end

function expressions.vararg(_, frame)
    return table.unpack(frame["..."], 1, frame["..."].n)
end

function expressions.group(node, frame)
    return valueOf(node.left, frame)
end

function expressions.unary(node, frame)
    return operators[node.op](valueOf(node.left, frame))
end

function expressions.binary(node, frame)
    local left = valueOf(node.left, frame)
    if node.op == "and" then
        return left and valueOf(node.right, frame)
    elseif node.op == "or" then
        return left or valueOf(node.right, frame)
    end
    return operators[node.op](left, valueOf(node.right, frame))
end

function expressions.call(node, frame)
    local callee = valueOf(node.left, frame)
    local arguments = valuesOf(node.items, frame)
    if node.right then
        return callee[node.right.value](callee, table.unpack(arguments, 1, arguments.n))
    end
    return callee(table.unpack(arguments, 1, arguments.n))
end

expressions["function"] = function(node, frame)
    return closureOf(node.body, frame)
end

function expressions.table(node, frame)
    local made, count = {}, 0
    for i = 1, #node.items, 2 do
        local key, value = node.items[i], node.items[i + 1]
        if key then
            made[valueOf(key, frame)] = valueOf(value, frame)
        else
            local values = if i + 1 == #node.items
                then valuesOf({ value }, frame)
                else table.pack(valueOf(value, frame))
            table.move(values, 1, values.n, count + 1, made)
            count += values.n
        end
    end
    return made
end

expressions["if"] = function(node, frame)
    for i = 1, #node.items - 1, 2 do
        if valueOf(node.items[i], frame) then
            return valueOf(node.items[i + 1], frame)
        end
    end
    return valueOf(node.items[#node.items], frame)
end

function expressions.template(node, frame)
    local text = ""
    for _, piece in node.items do
        text ..= tostring(valueOf(piece, frame))
    end
    return text
end

function statements.declare(node, frame)
    bind(node.locals, valuesOf(node.values, frame), frame)
end

function statements.declareFunction(node, frame)
    bind(node.locals, {}, frame)
    frame[node.locals[1]][1] = valueOf(node.values[1], frame)
end

function statements.assign(node, frame)
    local places = {}
    for i, target in node.targets do
        places[i] = { placeOf(target, frame) }
    end
    local values = valuesOf(node.values, frame)
    for i, place in places do
        place[1][place[2]] = values[i]
    end
end

function statements.update(node, frame)
    local holder, key = placeOf(node.targets[1], frame)
    holder[key] = operators[node.op](holder[key], valueOf(node.values[1], frame))
end

function statements.call(node, frame)
    valueOf(node.values[1], frame)
end

statements["do"] = function(node, frame)
    return run(node.blocks[1], frame)
end

statements["if"] = function(node, frame)
    for i, block in node.blocks do
        if not node.values[i] or valueOf(node.values[i], frame) then
            return run(block, frame)
        end
    end
    return nil
end

--- Runs a loop's block once. Gives whether the loop is over, and then what was returned.
local function round(node: Node, frame: Frame, ...: any): (boolean, Values?)
    bind(node.locals, { ... }, frame)
    local leaving = run(node.blocks[1], frame)
    return leaving ~= nil and leaving ~= "continue", if type(leaving) == "table" then leaving else nil
end

statements["while"] = function(node, frame)
    local isOver, returned
    while not isOver and valueOf(node.values[1], frame) do
        isOver, returned = round(node, frame)
    end
    return returned
end

statements["repeat"] = function(node, frame)
    local isOver, returned
    repeat
        isOver, returned = round(node, frame)
    until isOver or valueOf(node.targets[1], frame)
    return returned
end

statements["for"] = function(node, frame)
    local limits = valuesOf(node.values, frame)
    for i = limits[1], limits[2], limits[3] or 1 do
        local isOver, returned = round(node, frame, i)
        if isOver then
            return returned
        end
    end
    return nil
end

function statements.each(node, frame)
    for a, b, c, d in table.unpack(valuesOf(node.values, frame), 1, 3) do
        local isOver, returned = round(node, frame, a, b, c, d)
        if isOver then
            return returned
        end
    end
    return nil
end

statements["return"] = function(node, frame)
    return valuesOf(node.values, frame)
end

for _, kind in { "break", "continue" } do
    statements[kind] = function()
        return kind
    end
end

local results = table.pack(pcall(closureOf(..., {})))
if not results[1] then
    -- Its place would be in this file, which says nothing of the line.
    print(`error: {string.gsub(tostring(results[2]), "^@clew/console%-line.luau:%d+: ", "")}`)
elseif results.n > 1 then
    local shown = {}
    for i = 2, results.n do
        table.insert(shown, console.summary(results[i]))
    end
    print(table.concat(shown, ", "))
end
