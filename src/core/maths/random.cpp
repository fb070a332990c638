#include "core/maths/random.h"

#include "core/describe.h"

#include <algorithm>
#include <bit>

namespace clew {
namespace {

thread_local Dice* diceInUse = nullptr;

} // namespace

Dice* Dice::use(Dice* dice) { return std::exchange(diceInUse, dice); }

Random Random::loaded() {
    Random made;
    made.state_ = {};
    return made;
}

Random::Random(u64 seed) {
    // splitmix32 over the low half. The high half steps it, so that every seed is its own stream.
    auto x = static_cast<u32>(seed);
    for (u32& word : state_) {
        x += 0x9E3779B9 + 2 * static_cast<u32>(seed >> 32);
        word = (x ^ x >> 16) * 0x21F0AAAD;
        word = (word ^ word >> 15) * 0x735A2D97;
        word ^= word >> 15;
    }
}

u32 Random::next() {
    if (isLoaded() && diceInUse) [[unlikely]]
        return static_cast<u32>(diceInUse->below(u64{1} << 32));
    auto& [a, b, c, d] = state_;
    const u32 result = std::rotl(b * 5, 7) * 9;
    const u32 shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 11);
    return result;
}

bool Random::chance(double probability) {
    if (isLoaded() && diceInUse) return probability >= 1 || (probability > 0 && below(2) == 0);
    return number() < probability;
}

u64 Random::below(u64 count) {
    if (count == 0) return 0;
    if (isLoaded() && diceInUse) [[unlikely]]
        return diceInUse->below(count);
    const bool wide = count > 0xFFFFFFFF;
    const u64 largest = wide ? ~u64{0} : 0xFFFFFFFF;
    // The draws past the last whole multiple of `count` would favour small results.
    const u64 lastFair = largest - (largest % count + 1) % count;
    for (;;) {
        u64 draw = next();
        if (wide) draw = draw << 32 | next();
        if (draw <= lastFair) return draw % count;
    }
}

i64 Random::integer(i64 low, i64 high) {
    if (low > high) raise("there is no whole number from {} to {}", low, high);
    return low + static_cast<i64>(below(static_cast<u64>(high - low) + 1));
}

std::optional<size_t> Random::weighted(std::span<const double> weights) {
    double total = 0;
    for (const double weight : weights) total += weight > 0 ? weight : 0;
    if (total == 0) return std::nullopt;
    const bool isDecided = isLoaded() && diceInUse;
    const auto isPossible = [](double weight) { return weight > 0; };
    double left = isDecided ? static_cast<double>(below(std::ranges::count_if(weights, isPossible))) : number() * total;
    std::optional<size_t> chosen;
    for (size_t i = 0; i < weights.size() && left >= 0; ++i) {
        if (!(weights[i] > 0)) continue;
        chosen = i;
        left -= isDecided ? 1 : weights[i];
    }
    return chosen;
}

const Type& Random::describe() {
    static const Type type = record<Random>("RandomState", "", {internal("state", &Random::state_)});
    return type;
}

} // namespace clew
