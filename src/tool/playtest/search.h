#pragma once

#include "tool/playtest/run.h"

#include <set>

namespace clew::playtest {

struct SearchOptions {
    u64 firstSeed = 1;
    u64 lastSeed = 1;
    std::optional<double> seconds;
    i64 ticks = 0; ///< Of one run.
    unsigned threads = 1;
    std::string save; ///< To begin from.
};

struct Findings {
    std::optional<Failure> failure;     ///< The lowest seed's.
    std::vector<u8> reached;            ///< As in a Trace.
    std::set<std::string> uncatalogued; ///< Texts that were shown.
    u64 runs = 0;
    u64 ticks = 0;
};

/// Plays a run for each seed. Most go on from a state in which an earlier one had just reached a new line, place or
/// flag. Without `seconds`, what it finds does not depend on the threads.
Findings search(const std::shared_ptr<const Game>& game, const SearchOptions& options);

} // namespace clew::playtest
