#pragma once

#include "core/base.h"

#include <span>

namespace clew {

/// XXH64.
u64 hashBytes(std::string_view bytes, u64 seed = 0);
/// Of their bytes, so they must have no padding.
template <class T> u64 hashOfItems(std::span<const T> items, u64 seed) {
    return hashBytes({reinterpret_cast<const char*>(items.data()), items.size_bytes()}, seed);
}

/// `bytes`, and then their hash.
std::string withChecksum(std::string bytes);
/// Undoes that. Refuses bytes whose hash is wrong.
std::string_view withoutChecksum(std::string_view bytes);

/// Folds `value` into `state` so that every bit of each affects every bit of the result.
constexpr u64 mixBits(u64 state, u64 value = 0) {
    u64 x = (state + 0x9E3779B97F4A7C15) ^ (value * 0xD1342543DE82EF95);
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

} // namespace clew
