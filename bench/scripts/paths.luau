-- Tables as sets and heaps: Dijkstra over rough ground.
local width = 150
local ways = { 1, -1, width, -width }
local function cheapest(from)
    local heap, cost = { { cell = from, cost = 0 } }, { [from] = 0 }
    while #heap > 0 do
        local top, last, at = heap[1], table.remove(heap), 1
        while at * 2 <= #heap do
            local child = at * 2
            if child < #heap and heap[child + 1].cost < heap[child].cost then
                child = child + 1
            end
            if heap[child].cost >= last.cost then
                break
            end
            heap[at], at = heap[child], child
        end
        if #heap > 0 then
            heap[at] = last
        end
        for _, way in ipairs(ways) do
            local cell = top.cell + way
            local total = top.cost + 1 + cell * cell % 7
            if cell > 0 and cell <= width * width and total < (cost[cell] or math.huge) then
                cost[cell] = total
                local node, slot = { cell = cell, cost = total }, #heap + 1
                while slot > 1 and heap[math.floor(slot / 2)].cost > total do
                    heap[slot], slot = heap[math.floor(slot / 2)], math.floor(slot / 2)
                end
                heap[slot] = node
            end
        end
    end
    return cost[1]
end
local sum = 0
for i = 1, 10 do
    sum = sum + cheapest(i * 2001)
end
print(sum)
