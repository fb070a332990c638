local Barrier = require("@clew/actors").Barrier

local barrier = Barrier.new()
barrier:add(20)
barrier:add(10, 2)
barrier:add(0)
barrier:add(-5)
print(barrier.total, barrier.layerCount) --> 30 2
wait()
print(barrier:absorb(15), barrier.total, barrier.layerCount) --> 15 15 1
print(barrier:absorb(0), barrier:absorb(-3)) --> 0 0
barrier:add(10, 2)
barrier:advance()
barrier:advance(3)
print(barrier.total) --> 17
barrier:advance()
print(barrier.layerCount, barrier:absorb(99), barrier.layerCount) --> 1 15 0
barrier:add(1)
barrier:clear()
print(barrier.total) --> 0

-- Whatever happens, a layer is touched only once every newer one has gone.
for _ = 1, 200 do
    barrier:add(random.integer(9))
    local before, total, hit = barrier.layers, barrier.total, random.integer(0, 9)
    assert(barrier:absorb(hit) == math.min(hit, total) and barrier.total == math.max(total - hit, 0))
    for i = 1, barrier.layerCount - 1 do
        assert(barrier.layers[i].amount == before[i].amount)
    end
end
