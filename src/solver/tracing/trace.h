#pragma once

#include "solver/tracing/assumptions.h"

namespace clew::solver {

/// How finely the numbers or strings in a variable have been told apart.
struct Inspection {
    bool isPinned = false; ///< The very value mattered.
    double threshold = -1; ///< All numbers that are further from 0 than this compared alike, on each side.
    u32 period = 1;        ///< Or alike but for their remainders by this.
    bool counts = false;   ///< It was given itself plus a whole number.

    [[nodiscard]] bool isAny() const { return isPinned || threshold >= 0 || period > 1; }
};

/// What one attempt has done with a variable.
struct Use {
    Atom before;
    Atom after;
    bool isRead = false; ///< Before it was written.
    bool isWritten = false;
    Inspection seen;
    std::optional<u32> symbol; ///< Of what it holds now, unless that depends on nothing.
    u32 site = 0;              ///< The instruction that last used it.
};

struct Draw {
    u64 count = 0;
    u64 result = 0;
    u32 site = 0;
    Id<Task> task;
    std::set<u64> others;             ///< Results that may lead elsewhere.
    std::vector<Formula> comparisons; ///< Of its result, as X.
};

/// All that one attempt depended on and changed, beyond its situation.
struct Trace {
    std::map<Address, Use> uses;
    std::vector<Draw> draws;
    Names counted; ///< The records that it added to.
    Assumptions lessons;
    std::optional<Diagnostic> doubt;
    /// In the first tick, when it is not yet known which tasks matter.
    std::vector<std::pair<Id<Task>, Diagnostic>> earlyDoubts;
    u32 lastChange = 0; ///< An instruction.
    bool hasRestarted = false;
};

} // namespace clew::solver
