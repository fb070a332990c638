#include "luawe/library/library.h"

#include "core/bytes/hash.h"
#include "core/maths.h"

#include <limits>

namespace clew::luawe {
namespace {

template <double (*F)(double)> Native unary(std::string name) {
    return {std::move(name), [](Call& c) { return c.giveNumber(F(c.number(0))); }, nullptr,
        [](double x, double) { return F(x); }};
}

template <double (*F)(double, double)> Native binary(std::string name) {
    return {std::move(name),
        [](Call& c) {
            const double x = c.number(0);
            return c.giveNumber(F(x, c.number(1)));
        },
        nullptr, F};
}

template <double (*Pick)(double, double)> int extreme(Call& call) {
    double best = call.number(0);
    for (int i = 1; i < call.count; ++i) best = Pick(best, call.number(i));
    return call.giveNumber(best);
}

/// Reads the arguments in order, so that the first bad one is blamed whatever the compiler.
template <size_t N> std::array<double, N> numbers(const Call& call) {
    std::array<double, N> values{};
    for (size_t i = 0; i < N; ++i) values[i] = call.number(static_cast<int>(i));
    return values;
}

int roundNumber(Call& call) {
    const double x = call.number(0);
    const auto digits = static_cast<double>(call.integer(1, 0));
    const double scale = maths::pow(10, std::fabs(digits));
    const double rounded = digits < 0 ? std::round(x / scale) * scale : std::round(x * scale) / scale;
    return call.giveNumber(std::isfinite(rounded) ? rounded : digits < 0 && std::isfinite(x) ? 0 : x);
}

int logarithm(Call& call) {
    const double x = call.number(0);
    if (call[1].isNil()) return call.giveNumber(maths::log(x));
    const double base = call.number(1);
    return call.giveNumber(base == 2    ? maths::log2(x)
                           : base == 10 ? maths::log10(x)
                                        : maths::log(x) / maths::log(base));
}

int clampNumber(Call& call) {
    const auto [x, low, high] = numbers<3>(call);
    if (!(low <= high)) call.badArgument(2, "max must be greater than or equal to min");
    return call.giveNumber(maths::min(maths::max(x, low), high));
}

int splitFraction(Call& call) {
    double whole = 0;
    const double fraction = std::modf(call.number(0), &whole);
    return call.give(Value::number(whole), Value::number(fraction));
}

int splitExponent(Call& call) {
    const double x = call.number(0);
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    return call.give(Value::number(mantissa), Value::number(std::isfinite(x) ? exponent : 0));
}

int randomNumber(Call& call) {
    if (call.count == 0) return call.giveNumber(call.memory.random.number());
    if (call.count > 2) raise("wrong number of arguments");
    const i64 low = call.count == 2 ? call.integer(0) : 1;
    const i64 high = call.integer(call.count - 1);
    if (low > high) call.badArgument(call.count - 1, "interval is empty");
    return call.giveNumber(static_cast<double>(call.memory.random.integer(low, high)));
}

/// Perlin's gradient noise, with a hash in place of his table. It repeats every 256 units.
int noise(Call& call) {
    const std::array<double, 3> point = {call.number(0), call.number(1, 0), call.number(2, 0)};
    if (!std::isfinite(point[0] + point[1] + point[2])) return call.giveNumber(NAN);
    // For each axis, and the lattice planes below and above the point.
    std::array<std::array<double, 2>, 3> offsets{};
    std::array<std::array<double, 2>, 3> weights{};
    std::array<u32, 3> cells{};
    for (size_t axis = 0; axis < 3; ++axis) {
        const double below = std::floor(point[axis]);
        const double t = point[axis] - below;
        const double eased = t * t * t * (t * (t * 6 - 15) + 10);
        offsets[axis] = {t, t - 1};
        weights[axis] = {1 - eased, eased};
        cells[axis] = static_cast<u32>(below - std::floor(below / 256) * 256);
    }
    double sum = 0;
#pragma GCC unroll 8
    for (u32 corner = 0; corner < 8; ++corner) {
        const u32 x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const std::array offset = {offsets[0][x], offsets[1][y], offsets[2][z], offsets[0][x]};
        const u64 hash = mixBits(
            0, ((cells[0] + x) & 255) | ((cells[1] + y) & 255) << 8 | ((cells[2] + z) & 255) << 16);
        // The gradient points to the middle of one of a cube's twelve edges.
        constexpr std::array signs = {-1.0, 1.0};
        const size_t axis = (hash >> 32) * 3 >> 32;
        sum += weights[0][x] * weights[1][y] * weights[2][z] *
               (signs[hash & 1] * offset[axis] + signs[hash >> 1 & 1] * offset[axis + 1]);
    }
    return call.giveNumber(sum);
}

} // namespace

void openMath(Program& program) {
    const auto number = Value::number;
    program.define("math", program.library("math",
                               {
                                   unary<std::fabs>("abs"),
                                   unary<std::ceil>("ceil"),
                                   unary<std::floor>("floor"),
                                   unary<std::sqrt>("sqrt"),
                                   unary<maths::sign>("sign"),
                                   unary<maths::sin>("sin"),
                                   unary<maths::cos>("cos"),
                                   unary<maths::tan>("tan"),
                                   unary<maths::asin>("asin"),
                                   unary<maths::acos>("acos"),
                                   unary<maths::atan>("atan"),
                                   unary<maths::sinh>("sinh"),
                                   unary<maths::cosh>("cosh"),
                                   unary<maths::tanh>("tanh"),
                                   unary<maths::exp>("exp"),
                                   unary<maths::log10>("log10"),
                                   unary<maths::degrees>("deg"),
                                   unary<maths::radians>("rad"),
                                   binary<maths::atan2>("atan2"),
                                   binary<maths::pow>("pow"),
                                   binary<std::fmod>("fmod"),
                                   {"round", roundNumber, nullptr, [](double x, double) { return std::round(x); }},
                                   {"min", extreme<maths::min>},
                                   {"max", extreme<maths::max>},
                                   {"log", logarithm},
                                   {"clamp", clampNumber},
                                   {"modf", splitFraction},
                                   {"frexp", splitExponent},
                                   {"ldexp",
                                       [](Call& c) {
                                           const double x = c.number(0);
                                           return c.giveNumber(std::ldexp(x, static_cast<int>(c.integer(1))));
                                       }},
                                   {"lerp",
                                       [](Call& c) {
                                           const auto [a, b, t] = numbers<3>(c);
                                           return c.giveNumber(maths::lerp(a, b, t));
                                       }},
                                   {"map",
                                       [](Call& c) {
                                           const auto [x, a, b, low, high] = numbers<5>(c);
                                           return c.giveNumber(low + (x - a) * (high - low) / (b - a));
                                       }},
                                   {"isnan", [](Call& c) { return c.giveBoolean(std::isnan(c.number(0))); }},
                                   {"isinf", [](Call& c) { return c.giveBoolean(std::isinf(c.number(0))); }},
                                   {"isfinite", [](Call& c) { return c.giveBoolean(std::isfinite(c.number(0))); }},
                                   {"noise", noise},
                                   {"random", randomNumber},
                                   {"randomseed",
                                       [](Call& c) {
                                           c.memory.random = Random(static_cast<u64>(c.integer(0)));
                                           return 0;
                                       }},
                               },
                               {
                                   {"pi", number(maths::pi)},
                                   {"tau", number(2 * maths::pi)},
                                   {"e", number(std::numbers::e)},
                                   {"phi", number(std::numbers::phi)},
                                   {"sqrt2", number(std::numbers::sqrt2)},
                                   {"huge", number(std::numeric_limits<double>::infinity())},
                                   {"nan", number(NAN)},
                               }));
}

} // namespace clew::luawe
