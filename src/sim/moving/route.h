#pragma once

#include "sim/moving/slide.h"

namespace clew {

struct Route {
    std::vector<Vec2> corners; ///< For the shape's centre, without where it is now.
    bool isWhole = false;      ///< Otherwise it ends as near to the goal as it can.
};

/// A short way for a shape to come within `reach` of a point.
Route findRoute(Tick& tick, const Shape& shape, Vec2 goal, double reach, const Blockers& blockers);

// Things::describe says what these do.
bool canSee(Tick& tick, Vec2 from, Vec2 to, std::optional<Tags> blockedBy);
std::optional<std::vector<Vec2>> pathBetween(
    Tick& tick, Vec2 from, Vec2 to, std::optional<double> radius, std::optional<Tags> blockedBy);

} // namespace clew
