local function counter()
    local n = 0
    return function()
        n += 1
        return n
    end, function()
        return n
    end
end
local bump, peek = counter()
bump()
wait()
bump()
print(peek()) --> 2

-- Each round of a loop has variables of its own.
local kept = {}
for i = 1, 3 do
    local double = i * 2
    kept[i] = function()
        double += 1
        return i + double
    end
    wait()
end
print(kept[1](), kept[1](), kept[3]()) --> 4 5 10

local n = 0
repeat
    local done = n >= 2
    n += 1
    kept[n] = function()
        return done
    end
until done
print(kept[1](), kept[3]()) --> false true

local function factorial(k)
    if k == 1 then
        wait()
        return 1
    end
    return k * factorial(k - 1)
end
print(factorial(10)) --> 3628800
