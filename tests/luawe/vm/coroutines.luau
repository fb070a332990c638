local co = coroutine.create(function(a)
    local b = coroutine.yield(a + 1)
    local ok, c = pcall(function()
        return coroutine.yield(b * 2)
    end)
    return ok, c
end)
print(coroutine.resume(co, 1)) --> true 2
wait()
print(coroutine.resume(co, 5)) --> true 10
wait()
print(coroutine.status(co), coroutine.resume(co, "last")) --> suspended true true last
print(coroutine.status(co), coroutine.resume(co)) --> dead false cannot resume dead coroutine

local function walk(tree)
    for _, branch in tree do
        if type(branch) == "table" then
            walk(branch)
        else
            coroutine.yield(branch)
        end
    end
end
local leaves = ""
for leaf in
    coroutine.wrap(function()
        walk({ 1, { 2, { 3, 4 } }, 5 })
    end)
do
    leaves ..= leaf
    wait()
end
print(leaves) --> 12345

local outer
outer = coroutine.create(function()
    return coroutine.wrap(function()
        wait()
        return coroutine.status(outer)
    end)()
end)
print(coroutine.resume(outer)) --> true normal

local closed = coroutine.create(coroutine.yield)
coroutine.resume(closed)
print(coroutine.close(closed), coroutine.status(closed)) --> true dead
print(pcall(coroutine.wrap(error), "out", 0)) --> false out
