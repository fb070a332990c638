#pragma once

#include "luawe/code/program.h"
#include "luawe/vm/trace.h"
#include "tool/background.h"

namespace clew {

/// Looks at which statement is running, a few thousand times a second, from a thread of its own.
class Profiler {
public:
    /// Its scripts must have been compiled with Coverage::On.
    explicit Profiler(const luawe::Program& program);

    luawe::Trace trace;

    /// Stops, and gives the table of the functions that cost most.
    std::string report();

private:
    const luawe::Program& program_;
    std::vector<double> seconds_; ///< For each instruction.
    Background thread_;
};

} // namespace clew
