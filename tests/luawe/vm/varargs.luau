local function count(...)
    wait()
    return select("#", ...), ...
end
print(count()) --> 0
print(count(nil, nil)) --> 2 nil nil
print((count(1, 2))) --> 2
print(count(count(1), count(2, 3))) --> 4 1 2 2 3
print(select(-1, "a", "b"), select(2, "a", "b", "c")) --> b b c

local packed = table.pack(count("x"))
print(packed.n, #{ count("x", "y") }) --> 2 3
print(select("#", table.unpack(table.create(5000, 0)))) --> 5000

local function two(a, b)
    return b, a
end
print(two(...)) --> nil nil
