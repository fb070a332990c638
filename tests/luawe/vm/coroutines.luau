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

-- One that has failed keeps its error until it is closed, and so does each that the error passed through.
local inner
local failed = coroutine.create(function()
    coroutine.wrap(function()
        inner = coroutine.running()
        wait()
        error({ code = 7 })
    end)()
end)
local _, thrown = coroutine.resume(failed)
wait()
print(coroutine.status(failed), select(2, coroutine.close(inner)) == thrown) --> dead true
thrown = nil
wait()
local isClean, kept = coroutine.close(failed)
print(isClean, kept.code) --> false 7
print(coroutine.close(failed)) --> true

local silent, careful = coroutine.create(error), coroutine.create(pcall)
coroutine.resume(silent)
coroutine.resume(careful, error, "caught")
wait()
print(coroutine.close(silent)) --> false nil
print(coroutine.close(careful)) --> true
