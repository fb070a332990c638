#pragma once

#include "core/maths/geometry.h"

#include <optional>
#include <span>
#include <vector>

namespace clew {

/// A part of a polygon, between two upright lines.
struct Trapezoid {
    double left = 0;
    double right = 0;
    /// Each is the edge's y at the left and at the right.
    Vec2 top;
    Vec2 bottom;

    /// All of a polygon, which may be concave, by the even-odd rule.
    static std::vector<Trapezoid> of(std::span<const Vec2> polygon);

    [[nodiscard]] Trapezoid moved(Vec2 by) const;
    /// Nothing unless they overlap. Otherwise it is as wide as the trapezoid is between the rectangle's top and bottom,
    /// and as high as it is between the rectangle's sides. So a box that moves within the rectangle first meets one of
    /// its edges where it would meet the trapezoid.
    [[nodiscard]] std::optional<Rect> extentIn(const Rect& rect) const;
};

} // namespace clew
