local a, b, zero = 7, -2, 0
print(a + b, a - b, a * b, a / b, a // b, a % b, a ^ b, -a) --> 5 9 -14 -3.5 -4 -1 0.02040816326530612 -7
print(7 // -2, 7 % -2, -7 % 2, 2 ^ 3 ^ 2, -2 ^ 2) --> -4 -1 1 512 -4
print(a / zero, b / zero, zero / zero, -zero) --> inf -inf nan -0
print(0xff, 0b101, 1_000_000, 1e21, 1e-7, 0.1 + 0.2) --> 255 5 1000000 1e+21 1e-07 0.30000000000000004
print(2 ^ 53, 2 ^ 63, 123456789012345680000) --> 9007199254740992 9223372036854776000 123456789012345680000
print("10" + a, "0x10" * 1, a .. b) --> 17 16 7-2
print(tonumber(" 12 "), tonumber("1e2"), tonumber("z", 36), tonumber("12x"), tonumber("")) --> 12 100 35 nil nil

local nan = zero / zero
local same = nan
print(nan == same, nan < 1, nan >= 1, nan ~= same) --> false false false true

a //= 2
a ^= 2
a %= 5
a ..= "!"
print(a) --> 4!
