#pragma once

#include "solver/tracing/assumptions.h"
#include "solver/tracing/roles.h"

namespace clew::solver {

/// What the code of a function or a step can do, on any of its paths.
struct Quietness {
    /// It touches only aspects that are not kept, and variables that nothing else reads.
    bool isQuiet = true;
    bool loops = false;
    Names silenced; ///< See Assumptions.
    Names presumed;
    Writes skipped; ///< Those of the minigames that it starts.

    /// It is also sure to end, and writes no variable.
    [[nodiscard]] bool isIdle() const { return isQuiet && !loops && silenced.empty(); }
};

/// What all that follows one boot shares.
struct Basis {
    const Roles& roles;
    const Assumptions& assumptions;
    const Roots* roots = nullptr; ///< Null in the first tick.
};

// The tick's watcher must not be listening.
Quietness quietnessOf(Tick& tick, const Basis& basis, Value function);
Quietness quietnessOf(Tick& tick, const Basis& basis, const Step& step);
/// Those that can be made out. It passes over what it does not understand.
Writes writesOf(Tick& tick, const Basis& basis, const Step& step);

} // namespace clew::solver
