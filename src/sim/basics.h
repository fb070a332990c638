#pragma once

#include "core/describe/any.h"
#include "core/maths.h"
#include "core/memory/pool.h"
#include "luawe/heap/value.h"

namespace clew {

class Tick;
struct Scope;
struct Task;
struct Thing;
using luawe::Value;

constexpr int ticksPerSecond = 60;

/// Rounded up, and never less than one.
inline i64 toTicks(double seconds) {
    return static_cast<i64>(maths::clamp(std::ceil(seconds * ticksPerSecond - 1e-6), 1, 1e14));
}
constexpr double toSeconds(double ticks) { return ticks / ticksPerSecond; }
constexpr double toSeconds(i64 ticks) { return toSeconds(static_cast<double>(ticks)); }

inline std::span<const Value> valuesOf(Rest rest) {
    return {static_cast<const Value*>(rest.values.data()), rest.values.size()};
}

/// Holds an Event, which is made when a script first asks for it.
struct EventSlot : Ref {
    static const Type& describe();
};

} // namespace clew
