local shapes = require("./lib/shapes")
wait()
print(shapes.area(2), shapes == require("./lib/shapes"), require("./lib").name)
--> loading once
--> 12 true lib
print(pcall(require, "./lib/shape")) --> false there is no script 'lib/shape.luau'; did you mean 'lib/shapes.luau'?

--[[ file lib/shapes.luau
print("loading once")
local pi = require("../numbers").pi
return { area = function(r) return pi * r * r end }
]]
--[[ file lib/init.luau
return { name = "lib" }
]]
--[[ file numbers.luau
return { pi = 3 }
]]
