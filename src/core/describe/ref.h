#pragma once

#include "core/describe/type.h"

namespace clew {

/// A script value as C++ keeps it. It is safe across ticks only in a described field, where the collector,
/// the save and the hash find it. Only the luawe module knows what the bits mean.
struct Ref {
    static constexpr u64 nilBits = 0xFFF9'0000'0000'0000;
    u64 bits = nilBits;

    [[nodiscard]] constexpr bool isNil() const { return bits == nilBits; }
    /// Identity, which for strings is also equality.
    bool operator==(const Ref&) const = default;
    static const Type& describe();
};

/// A script string, or nil.
struct Name : Ref {
    static const Type& describe();
};

/// A script table, or nil.
struct TableRef : Ref {
    static const Type& describe();
};

/// A callback, or nil: a script's function, or a C++ function that was registered at start-up.
struct Hook : Ref {
    static const Type& describe();
};

/// As a function's last parameter, takes every remaining argument. Valid during the call.
struct Rest {
    std::span<const Ref> values;
    static const Type& describe();
};

/// Calls `visit` on every Ref inside a described object.
void forEachRef(const Type& type, const void* object, void (*visit)(void* context, Ref ref), void* context);

} // namespace clew
