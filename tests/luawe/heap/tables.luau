local t = { 3, 1, 2 }
table.insert(t, 1, 9)
table.sort(t)
print(table.remove(t), table.remove(t, 1), #t, table.concat(t, ",")) --> 9 1 2 2,3
print(table.find(t, 3), table.unpack(table.move(t, 1, 2, 2))) --> 2 2 2 3

local frozen = table.freeze({ a = 1 })
wait()
print(table.isfrozen(frozen), table.isfrozen(table.clone(frozen)), (pcall(rawset, frozen, "a", 2))) --> true false false

-- Keys of every type, and removal during a loop.
local key = {}
local mixed = { [key] = 1, [1.5] = 2, [true] = 3, [print] = 4, [-0] = 5 }
for i = 1, 300 do
    mixed["k" .. i] = i
end
wait()
print(mixed[key], mixed[1.5], mixed[true], mixed[print], mixed[0], mixed.k300) --> 1 2 3 4 5 300
local count = 0
for k in mixed do
    mixed[k] = nil
    count += 1
    if count % 100 == 0 then
        wait()
    end
end
print(count, next(mixed)) --> 305 nil

local backwards = {}
for i = 100, 1, -1 do
    backwards[i] = i
end
print(#backwards) --> 100

local ring = {}
ring.next = { next = ring }
wait()
print(ring.next.next == ring) --> true
