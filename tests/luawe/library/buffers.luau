--# selene: allow(incorrect_standard_library_use)
local bytes = buffer.create(16)
buffer.writei16(bytes, 0, -2)
buffer.writef64(bytes, 8, 0.1)
buffer.writestring(bytes, 2, "hello", 4)
local same, byKey = bytes, { [bytes] = "found" }
wait()
print(type(bytes), buffer.len(bytes), buffer.readu16(same, 0), buffer.readf64(same, 8)) --> buffer 16 65534 0.1
print(buffer.readstring(bytes, 2, 4), byKey[same], bytes == buffer.fromstring(buffer.tostring(bytes))) --> hell found false

buffer.copy(bytes, 3, bytes, 2, 4)
buffer.fill(bytes, 0, 0x141, 2)
wait()
print(buffer.readstring(same, 0, 7)) --> AAhhell

buffer.writebits(bytes, 3, 7, 0x55)
print(buffer.readbits(bytes, 3, 7), buffer.readu8(bytes, 0)) --> 85 169

for _, offset in { -1, 13, 2 ^ 40 } do
    assert(not pcall(buffer.readu32, bytes, offset))
end
print(buffer.readu8(bytes, 16)) --! out of bounds
