#pragma once

#include "core/base.h"

#include <atomic>
#include <vector>

namespace clew::luawe {

/// What the Reach instructions of scripts that were compiled with Coverage::On leave behind.
struct Trace {
    explicit Trace(size_t instructions) : reached(instructions) {}

    std::vector<u8> reached; ///< 1 at each Reach that has run.
    /// The Reach of the statement that is running, or 0 while no script is. Another thread may read it.
    std::atomic<u32> running = 0;
};

} // namespace clew::luawe
