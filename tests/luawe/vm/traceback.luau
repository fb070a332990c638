local function inner(n)
    return n + {}
end
local function outer()
    wait()
    inner(1)
end
outer()
--! main.luau:2:14: attempt to perform arithmetic (add) on number and table
--!     return n + {}
--! inner
--! main.luau:6
