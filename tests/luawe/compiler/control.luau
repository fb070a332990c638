local seen = {}
for i = 10, 1, -3 do
    if i == 7 then
        continue
    end
    table.insert(seen, i)
    wait()
end
for i = 0, 1, 0.5 do
    table.insert(seen, i)
end
print(table.concat(seen, " ")) --> 10 4 1 0 0.5 1

local n = 0
while true do
    n += 1
    if n > 3 then
        break
    end
end
print(n, if n > 5 then "big" elseif n > 3 then "middling" else "small") --> 4 middling
print(nil and 1, false or nil, 0 and "zero", not "") --> nil nil zero false

local function range(last)
    return function(_, at)
        wait()
        return if at < last then at + 1 else nil
    end, nil, 0
end
local sum = 0
for i in range(4) do
    sum += i
end
for _, v in ipairs({ 1, 2, nil, 4 }) do
    sum += v
end
print(sum) --> 13

local x, y = 1, 2
x, y = y + 0, x + 0
local list = {}
x, list[x] = 5, "two"
print(x, y, list[2]) --> 5 1 two
