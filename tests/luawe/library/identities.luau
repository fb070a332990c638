--# selene: allow(global_usage, undefined_variable, deprecated, unused_variable)
local a, b = {}, {}
local name = tostring(a)
wait()
print(name == tostring(a), name == tostring(b), name:match("^table: 0x%x+$") ~= nil) --> true false true
print(tostring(print) == tostring(error), `{a}` == name) --> false true

local bare, dressed = newproxy(), newproxy(true)
getmetatable(dressed).__index = function(_, key)
    return key .. "!"
end
getmetatable(dressed).__len = function()
    return 3
end
local marks = { [bare] = 1, [dressed] = 2 }
wait()
print(type(bare), getmetatable(bare), bare == newproxy(), marks[bare], marks[dressed]) --> userdata nil false 1 2
print(dressed.hello, #dressed) --> hello! 3

_G.shared = 4
print(_G.math.floor(2.5), _G["pairs"] == pairs, _G.shared) --> 2 true 4

-- A library may look for what another Lua has.
local compile = loadstring or load
print(compile, jit and jit.version, table.getn ~= nil) --> nil nil true

local function caller(first, ...)
    return debug.info(2, "sl")
end
print(caller()) --> main.luau 30
print(debug.info(caller, "nla")) --> caller 27 1 true
print(debug.info(caller, "f") == caller, debug.info(99, "l"), debug.info(print, "s")) --> true nil [C]
