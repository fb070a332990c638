#pragma once

#include "core/base.h"

namespace clew::luawe {

/// The byte that a packed value begins with. Every code from `SmallWhole` up is a whole number from 0.
enum class Code : u8 {
    Nil,
    False,
    True,
    Number,
    Whole,
    Native,
    Marker,
    Handle,
    Vector,
    Seen,      ///< An object that has a number already.
    Permanent, ///< One of the Program's own tables.
    String,
    Table,
    Closure,
    Bound,
    Thread,
    Cell,
    Buffer,
    Proxy,
    Labelled,  ///< The number that tostring has given an object, and then the object.
    LastLabel, ///< Ahead of the first root, if tostring has given any.
    SmallWhole = 32,
};

/// The byte after a table's contents. Its origin and its metatable follow, if it has them.
enum TableFlags : u8 { IsFrozen = 1, HasMetatable = 2, HasOrigin = 4 };

constexpr u32 smallWholes = 256 - static_cast<u32>(Code::SmallWhole);

} // namespace clew::luawe
