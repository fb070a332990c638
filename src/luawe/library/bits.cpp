#include "luawe/library/library.h"

#include "core/maths.h"

#include <functional>

namespace clew::luawe {
namespace {

u32 bitsAt(const Call& call, int i) { return toBits(call.number(i)); }

template <class Combine> u32 combineAll(const Call& call, u32 result) {
    for (int i = 0; i < call.count; ++i) result = Combine()(result, bitsAt(call, i));
    return result;
}

template <class Combine, u32 Start> Native combining(std::string name) {
    return {std::move(name), [](Call& c) { return c.giveNumber(combineAll<Combine>(c, Start)); }, nullptr,
        [](double a, double b) -> double { return Combine()(toBits(a), toBits(b)); }};
}

double rotateLeft(double value, double by) { return std::rotl(toBits(value), static_cast<int>(toBits(by) % 32)); }
double rotateRight(double value, double by) { return std::rotr(toBits(value), static_cast<int>(toBits(by) % 32)); }

double shiftLeft(double value, double by) {
    const int count = static_cast<int>(maths::clamp(by, -32, 32));
    const u64 bits = toBits(value);
    return static_cast<u32>(count >= 0 ? bits << count : bits >> -count);
}

double shiftRight(double value, double by) { return shiftLeft(value, -by); }

double shiftSigned(double value, double by) {
    if (!(by > 0)) return shiftRight(value, by);
    return static_cast<u32>(static_cast<i32>(toBits(value)) >> static_cast<int>(maths::min(by, 31)));
}

template <double (*Shift)(double, double)> Native shifting(std::string name) {
    return {std::move(name),
        [](Call& c) {
            const double x = c.number(0);
            return c.giveNumber(Shift(x, c.number(1)));
        },
        nullptr, Shift};
}

/// The position and mask of the field that arguments `i` and `i + 1` describe.
[[gnu::always_inline]] inline std::pair<u32, u32> fieldAt(const Call& call, int i) {
    const i64 position = call.integer(i);
    const i64 width = call.integer(i + 1, 1);
    if (position < 0) call.badArgument(i, "field cannot be negative");
    if (width <= 0) call.badArgument(i + 1, "width must be positive");
    if (position + width > 32) raise("trying to access non-existent bits");
    return {static_cast<u32>(position), ~0U >> (32 - width) << position};
}

int extractField(Call& call) {
    const u32 bits = bitsAt(call, 0);
    const auto [position, mask] = fieldAt(call, 1);
    return call.giveNumber((bits & mask) >> position);
}

int replaceField(Call& call) {
    const u32 bits = bitsAt(call, 0);
    const u32 field = bitsAt(call, 1);
    const auto [position, mask] = fieldAt(call, 2);
    return call.giveNumber((bits & ~mask) | (field << position & mask));
}

} // namespace

void openBits(Program& program) {
    program.define(
        "bit32", program.library("bit32",
                     {
                         combining<std::bit_and<u32>, ~0U>("band"),
                         combining<std::bit_or<u32>, 0>("bor"),
                         combining<std::bit_xor<u32>, 0>("bxor"),
                         shifting<shiftLeft>("lshift"),
                         shifting<shiftRight>("rshift"),
                         shifting<shiftSigned>("arshift"),
                         shifting<rotateLeft>("lrotate"),
                         shifting<rotateRight>("rrotate"),
                         {"btest", [](Call& c) { return c.giveBoolean(combineAll<std::bit_and<u32>>(c, ~0U) != 0); }},
                         {"bnot", [](Call& c) { return c.giveNumber(~bitsAt(c, 0)); }, nullptr,
                             [](double x, double) -> double { return ~toBits(x); }},
                         {"byteswap", [](Call& c) { return c.giveNumber(__builtin_bswap32(bitsAt(c, 0))); }},
                         {"countlz", [](Call& c) { return c.giveNumber(std::countl_zero(bitsAt(c, 0))); }},
                         {"countrz", [](Call& c) { return c.giveNumber(std::countr_zero(bitsAt(c, 0))); }},
                         {"extract", extractField},
                         {"replace", replaceField},
                     }));
}

} // namespace clew::luawe
