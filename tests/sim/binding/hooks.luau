local hooks = HookRegistry.new()
local function double(damage)
    return damage * 2
end
local function plus(damage, bonus)
    return damage + bonus
end
hooks:add({ on = "damage", run = double, source = "ring", order = 1 })
local sword = hooks:add({ on = "damage", run = plus })
hooks:add({ on = "price", run = double, source = "ring" })
hooks:add({ on = "damage", run = function() end })

wait()
print(hooks:apply("damage", 5, 1), hooks:apply("price", 5), hooks:apply("other", 5)) --> 12 10 5
print(hooks:removeSource("ring"), hooks:apply("damage", 5, 1)) --> 2 6
print(hooks:remove(sword), hooks:remove(sword), hooks:apply("damage", 5, 1)) --> true false 5

-- One that is removed meanwhile does not run, and one that is added waits.
hooks:add({
    on = "hit",
    run = function(list)
        hooks:removeSource("shield")
        hooks:add({ on = "hit", run = error })
        return { table.unpack(list), "first" }
    end,
})
hooks:add({ on = "hit", run = error, source = "shield" })
print(table.concat(hooks:apply("hit", { "given" }), " ")) --> given first
print((pcall(hooks.add, hooks, { on = "hit" }))) --> false
