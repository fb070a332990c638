#pragma once

#include "core/maths/geometry.h"

#include <optional>
#include <span>

namespace clew {

/// What collides: a box at any angle, or a circle.
struct Shape {
    Vec2 centre;
    Vec2 half;       ///< Half a box's size; a circle's radius is `half.x`.
    Vec2 axis{1, 0}; ///< The direction of a box's width, of length 1.
    bool round = false;

    static Shape box(const Rect& rect) { return {rect.centre(), {rect.w / 2, rect.h / 2}}; }
    static Shape circle(Vec2 centre, double radius) {
        return {.centre = centre, .half = {radius, radius}, .round = true};
    }

    [[nodiscard]] Rect bounds() const;
    /// Shapes that only share an edge do not overlap.
    [[nodiscard]] bool overlaps(const Shape& other) const;
    /// A point on the edge is inside.
    [[nodiscard]] bool contains(Vec2 point) const;

    struct Crossing {
        double share = 0; ///< How far along the segment, from 0 to 1.
        Vec2 normal;
    };
    /// Where a segment first enters the shape. One that starts inside never enters it.
    [[nodiscard]] std::optional<Crossing> enteredBy(Vec2 from, Vec2 to) const;
};

/// By the even-odd rule. Of two polygons that share an edge, only one holds a point on it.
bool polygonHolds(std::span<const Vec2> corners, Vec2 point);

} // namespace clew
