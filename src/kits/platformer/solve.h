#pragma once

// The search, for the tool and for scripts.

#include "kits/platformer/search.h"
#include "sim/solving/solvable.h"

namespace clew::platformer {

using Solution = RouteFinder::Solution;

/// Searches with the World's first hero, and gives nothing if it has none. The search knows tiles and movers but
/// no script, so its route is then tried in a copy of the World, without the enemies. That, and the search
/// for dead ends, are left out unless it is thorough.
std::optional<Solution> solveLevel(const World& world, bool isThorough = true);

/// A search that a script carries on from tick to tick.
struct RouteSearch {
    Id<Thing> hero;
    std::optional<u32> limit;
    u64 level = 0; ///< The hash of the Course that it has been searching.
    u8 beginnings = 0;
    Progress progress;

    static RouteSearch begin(Id<Thing> hero, std::optional<u32> limit) { return {hero, limit}; }
    std::optional<Route> advance(Tick& tick, u32 ticks);
    static const Type& describe();
};

Route searchFromScript(Tick& tick, Id<Thing> hero, std::optional<u32> limit);
std::vector<Vec2> deadEndsFromScript(Tick& tick, Id<Thing> hero, std::optional<Id<Thing>> target);

} // namespace clew::platformer
