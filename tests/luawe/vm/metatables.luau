local Money = {}
Money.__index = Money
local function money(cents)
    return setmetatable({ cents = cents }, Money)
end
function Money:whole()
    return self.cents // 100
end
function Money.__add(a, b)
    return money(a.cents + b.cents)
end
function Money.__mul(a, b)
    return money(a * b.cents)
end
function Money.__unm(a)
    return money(-a.cents)
end
function Money.__eq(a, b)
    return a.cents == b.cents
end
function Money.__le(a, b)
    return a.cents <= b.cents
end
function Money.__len(a)
    return a.cents
end
function Money.__concat(a, b)
    return `{a}&{b}`
end
function Money.__call(self, more)
    return self.cents + more
end
function Money.__tostring(a)
    return `{a.cents}c`
end
function Money.__iter(a)
    return next, { a.cents }
end

local price = money(250)
wait()
print(price + price, 2 * price, -price, price:whole(), #price, price(1)) --> 500c 500c -250c 2 250 251
print(price == money(250), rawequal(price, money(250)), price >= money(3), "x" .. price) --> true false true x&250c
for i, cents in price do
    print(i, cents) --> 1 250
end

local store = {}
local proxy = setmetatable({}, { __newindex = store, __index = setmetatable({}, { __index = store }), __metatable = 0 })
proxy.a = 1
print(rawget(proxy, "a"), proxy.a, getmetatable(proxy), (pcall(setmetatable, proxy, {}))) --> nil 1 0 false
