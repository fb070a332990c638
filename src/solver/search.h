#pragma once

#include "solver/report.h"

#include <functional>

namespace clew::solver {

struct SearchOptions {
    std::optional<Condition> goal;
    std::string save; ///< To begin from.
    /// With one, the draws of the first tick fall as it has them. Otherwise each way that they can fall is searched.
    std::optional<u64> seed;
    unsigned jobs = 1;
    u64 memory = u64{2} << 30;
    u64 states = ~u64{0}; ///< That are really played.
    bool findsPuzzles = false;
    /// Called now and then. Returning false cuts the search short.
    std::function<bool(u64 states, u64 tried)> progress;
    /// Called with each dead end that is certain before the search is over. The report has those too.
    std::function<void(const Way&)> foundEarly;
};

/// The game must have a Solvable kit. The result does not depend on the number of threads.
Report search(const std::shared_ptr<const Game>& game, const SearchOptions& options);

} // namespace clew::solver
