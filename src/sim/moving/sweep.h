#pragma once

// Where a box or a circle that moves in a straight line first meets something. What only grazes it does not count, so a
// box fits a gap of its own width.

#include "sim/maps/walls.h"

namespace clew {

/// A wall, which stops only what comes from its open side; or, with a radius, a circle round the wall's `from`.
struct Obstacle {
    Wall wall;
    double radius = 0;
    Id<Thing> thing; ///< Nobody for a map's.

    [[nodiscard]] Rect bounds() const { return wall.bounds().grown(radius); }
};

std::optional<Shape::Crossing> sweep(const Shape& shape, Vec2 motion, const Obstacle& obstacle);
/// The shortest move that parts them, if they overlap. `isTwoSided` counts a wall that the shape's centre is behind.
std::optional<Vec2> wayOutOf(const Shape& shape, const Obstacle& obstacle, bool isTwoSided = false);

} // namespace clew
