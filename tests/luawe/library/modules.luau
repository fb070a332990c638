print(require("./old"), require("@parts/wheel"), require("./package")) --> lua wheel inner wheel
print(pcall(require, "./optional")) --> true here
print((pcall(require, "./absent"))) --> false
print(select(2, pcall(require, "lib.wheel")):match("%./lib/wheel")) --> ./lib/wheel

--[[ file .luaurc
{ "aliases": { "Parts": "./lib", }, } // Aliases ignore case.
]]
--[[ file old.lua
return "lua"
]]
--[[ file optional.luau
return "here"
]]
--[[ file lib/wheel.luau
return "wheel"
]]
--[[ file package/init.lua
return require("@self/inner") .. " " .. require("./lib/wheel")
]]
--[[ file package/inner.luau
return "inner"
]]
