#pragma once

// Finds ways through a Course by playing it. Every route is one that was run, tick by tick, so it can be replayed;
// but only a repertoire of moves is tried, so a way that needs a perfect pixel may be missed.

#include "kits/platformer/progress.h"

namespace clew::platformer {

struct Route {
    bool complete = false;
    bool cutShort = false;
    std::vector<u8> inputs; ///< The buttons that are held in each tick.
    std::vector<Id<Thing>> missed;

    static const Type& describe();
};

/// Through as many coins as it can, and then to a goal if there is one.
Route findRoute(Course& course);
/// The same in parts, each of which tries about `share` ticks. Nothing until the last, which gives the same route.
std::optional<Route> findRoute(Course& course, Progress& progress, u64 share);
/// The middle of one place in each part of the course that the hero can rest in and not get to a goal from.
/// Nothing if it was cut short.
std::optional<std::vector<Vec2>> findDeadEnds(Course& course);

} // namespace clew::platformer
