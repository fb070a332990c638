#pragma once

#include "sim/moving/sweep.h"

namespace clew {

struct Gap {
    Vec2 middle;
    Vec2 along; ///< The way through, of length 1.

    /// The nearest place from which the way through is straight ahead.
    [[nodiscard]] Vec2 linedUp(Vec2 point) const { return middle + along * (point - middle).dot(along); }
};

/// The place near `point` that is midway between the nearest of the obstacles and the nearest that faces that one.
/// Nothing unless both are within `reach`.
std::optional<Gap> gapNear(Vec2 point, double reach, std::span<const Obstacle> obstacles);

} // namespace clew
