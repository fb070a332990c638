#pragma once

// The search, for the tool and for scripts.

#include "kits/platformer/search.h"
#include "sim/input.h"

namespace clew::platformer {

struct Solution {
    struct Missed {
        std::string what; ///< Its name, or else its kind.
        Vec2 at;
    };

    bool complete = false;
    bool cutShort = false;
    std::vector<Input> inputs; ///< For each tick, from the World's next.
    std::vector<Missed> missed;
    std::vector<Vec2> deadEnds;
};

/// Searches with the World's first hero, and gives nothing if it has none. The search knows tiles and movers but
/// no script, so a caller that wants proof steps a copy of the World through the inputs.
std::optional<Solution> solveLevel(const World& world, bool findsDeadEnds = true);

Route searchFromScript(Tick& tick, Id<Thing> hero, std::optional<u32> limit);
std::vector<Vec2> deadEndsFromScript(Tick& tick, Id<Thing> hero, std::optional<Id<Thing>> target);

} // namespace clew::platformer
