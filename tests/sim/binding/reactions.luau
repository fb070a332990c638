local log = {}
local reactions = ReactionTable.new({
    {
        id = "critical",
        when = function(s)
            return s.hp / s.maxHp <= 0.25
        end,
        action = function(s)
            table.insert(log, s.hp)
        end,
    },
    {
        id = "shattered",
        when = function(s)
            return s.hp <= 0
        end,
        once = true,
    },
})
local function check(hp)
    print(`[{table.concat(reactions:check({ hp = hp, maxHp = 100 }), " ")}]`)
end

-- One that is true from the start fires, and then only on a rising edge.
check(20) --> [critical]
wait()
check(10) --> []
check(90) --> []
print(reactions:isActive("critical")) --> false
check(0) --> [critical shattered]
check(90) --> []
check(0) --> [critical]
print(table.concat(log, " ")) --> 20 0 0
reactions:reset()
check(0) --> [critical shattered]

-- A rule that was removed leaves nothing behind under its id.
print(pcall(reactions.add, reactions, { id = "critical", when = print })) --> false there is a reaction 'critical' already
print(reactions:remove("shattered"), reactions:remove("shattered")) --> true false
reactions:add({ id = "shattered", when = next, once = true })
check(0) --> [shattered]

-- Later rules see what earlier actions did.
local chain = ReactionTable.new()
chain:add({
    id = "open",
    when = next,
    action = function(door)
        door.open = true
    end,
})
chain:add({
    id = "draught",
    when = function(door)
        return door.open
    end,
})
print(table.concat(chain:check({ open = false }), " ")) --> open draught

-- Whatever the values, a rule fires at each rising edge and at no other time, and a `once` rule at the first alone.
local function isLow(s)
    return s.hp < 3
end
local edges = ReactionTable.new({ { id = "each", when = isLow }, { id = "first", when = isLow, once = true } })
local was, rises = false, 0
for _ = 1, 200 do
    local sample = { hp = random.integer(5) }
    local rose = isLow(sample) and not was
    was, rises = isLow(sample), rises + (if rose then 1 else 0)
    local wanted = if not rose then "" elseif rises == 1 then "each first" else "each"
    assert(table.concat(edges:check(sample), " ") == wanted and edges:isActive("each") == was)
end
