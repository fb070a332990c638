#pragma once

#include "core/base.h"

#include <atomic>
#include <functional>
#include <vector>

namespace clew::luawe {

/// For tools that watch a Vm. The Reach instructions are in scripts that were compiled with Coverage::On.
struct Trace {
    explicit Trace(size_t instructions) : reached(instructions) {}

    void reach(u32 pc) {
        reached[pc] = 1;
        running.store(pc, std::memory_order_relaxed);
    }

    std::vector<u8> reached; ///< 1 at each Reach that has run.
    /// The Reach of the statement that is running, or 0 while no script is. Another thread may read it.
    std::atomic<u32> running = 0;
    i64 ticks = 0; ///< The host counts them.
    /// If given, runs each share of the collector's work, to time it.
    std::function<void(const std::function<void()>& share)> collect;
};

} // namespace clew::luawe
