#pragma once

// A place's floor falls into *zones*, in each of which all that the position is compared with comes out the same.

#include "sim/solving/solvable.h"
#include "solver/tracing/formula.h"

namespace clew::solver {

/// Points of one zone have the same.
u64 zoneAt(std::span<const Formula> formulas, Vec2 point);
/// A point in each zone, and enough others that straight walks between them lead from any zone to its neighbours and to
/// its stands without crossing a third.
std::vector<Vec2> findWaypoints(std::span<const Formula> formulas, const Solvable::Ground& ground);

} // namespace clew::solver
