print(math.floor(-1.5), math.ceil(-1.5), math.round(-2.5), math.round(0.49999999999999994)) --> -2 -1 -3 0
print(math.min(3, 1, 2), math.max(3, 1, 2), math.clamp(5, 1, 3), math.sign(-4)) --> 1 3 3 -1
print(math.fmod(-7, 2), math.modf(-3.25)) --> -1 -3 -0.25
print(math.sqrt(2), math.exp(1), math.log(8, 2), math.log10(1000)) --> 1.4142135623730951 2.718281828459045 3 3
print(math.sin(1), math.cos(1), math.atan2(1, -1)) --> 0.8414709848078965 0.5403023058681398 2.356194490192345
print(math.frexp(12)) --> 0.75 4
print(math.lerp(2, 4, 0.25), math.map(5, 0, 10, 100, 200), math.deg(math.pi)) --> 2.5 150 180
print(bit32.band(0xF0, 0x3C), bit32.bnot(0), bit32.lshift(1, 31), bit32.arshift(2 ^ 31, 31)) --> 48 4294967295 2147483648 4294967295
print(bit32.extract(0xABCD, 4, 8), bit32.countlz(1), bit32.rrotate(1, 1), bit32.bxor(-1, 1)) --> 188 31 2147483648 4294967294

local v = vector.create(3, 4, 0)
wait()
print(vector.magnitude(v), v * 2 + vector.one, v.y, v == vector.create(3, 4, 0)) --> 5 7, 9, 1 4 true
print(vector.dot(v, v), vector.cross(v, vector.create(0, 0, 1))) --> 25 4, -3, 0
