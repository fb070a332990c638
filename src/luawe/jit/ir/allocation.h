#pragma once

#include "luawe/jit/ir/ir.h"

namespace clew::luawe::jit {

/// Where each value of a Region is, for all of its life.
struct Allocation {
    struct Home {
        i32 reg = -1;
        i32 cell = -1; ///< If it has no register.
        u32 uses = 0;
    };
    std::vector<Home> homes;
    /// For each call, the registers whose values are needed after it.
    std::vector<u64> across;
    u64 usedRegisters = 0;
    i32 cells = 0;
};

/// By linear scan. Registers are numbered from 0 to 63, and `usable` has those that each Rep may be in.
Allocation allocate(const Region& region, const std::array<u64, 5>& usable);

} // namespace clew::luawe::jit
