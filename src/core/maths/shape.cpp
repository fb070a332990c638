#include "core/maths/shape.h"

#include <array>

namespace clew {
namespace {

/// Positions are sums of fractions such as 0.1, so edges meant to coincide differ by rounding.
constexpr double edgeTolerance = 1e-9;

Vec2 inFrameOf(const Shape& box, Vec2 direction) { return {direction.dot(box.axis), direction.dot(box.axis.turned())}; }

/// How far a box extends from its centre along `direction`.
double reach(const Shape& box, Vec2 direction) {
    const Vec2 local = inFrameOf(box, direction);
    return std::fabs(local.x) * box.half.x + std::fabs(local.y) * box.half.y;
}

/// How far outside a shape's edge a point lies; negative inside.
double distanceOutside(const Shape& shape, Vec2 point) {
    if (shape.round) return (point - shape.centre).length() - shape.half.x;
    const Vec2 local = inFrameOf(shape, point - shape.centre);
    const Vec2 past{std::fabs(local.x) - shape.half.x, std::fabs(local.y) - shape.half.y};
    return past.x > 0 && past.y > 0 ? past.length() : maths::max(past.x, past.y);
}

} // namespace

Rect Shape::bounds() const {
    return Rect::around(centre, round ? half : Vec2{reach(*this, {1, 0}), reach(*this, {0, 1})});
}

bool Shape::contains(Vec2 point) const { return distanceOutside(*this, point) <= edgeTolerance; }

bool Shape::overlaps(const Shape& other) const {
    if (other.round) return distanceOutside(*this, other.centre) < other.half.x - edgeTolerance;
    if (round) return other.overlaps(*this);
    const Vec2 apart = other.centre - centre;
    const auto meetAlong = [&](Vec2 side) {
        return std::fabs(apart.dot(side)) < reach(*this, side) + reach(other, side) - edgeTolerance;
    };
    return meetAlong(axis) && meetAlong(axis.turned()) && meetAlong(other.axis) && meetAlong(other.axis.turned());
}

std::optional<Shape::Crossing> Shape::enteredBy(Vec2 from, Vec2 to) const {
    const Vec2 start = from - centre;
    const Vec2 way = to - from;
    if (round) {
        const double closing = start.dot(way);
        const double discriminant = closing * closing - way.dot(way) * (start.dot(start) - half.x * half.x);
        const double share = (-closing - std::sqrt(discriminant)) / way.dot(way);
        if (!(share >= 0 && share <= 1)) return std::nullopt;
        return Crossing{share, (start + way * share).unit()};
    }

    Crossing entry{.share = -1};
    double exit = 1;
    for (const auto& [side, extent] : std::array{std::pair{axis, half.x}, std::pair{axis.turned(), half.y}}) {
        const double at = start.dot(side);
        const double speed = way.dot(side);
        if (speed == 0) {
            if (std::fabs(at) > extent) return std::nullopt;
            continue;
        }
        const double sign = speed > 0 ? 1 : -1;
        const double enters = (-sign * extent - at) / speed;
        if (enters > entry.share) entry = {enters, side * -sign};
        exit = maths::min(exit, (sign * extent - at) / speed);
    }
    if (entry.share < 0 || entry.share > exit) return std::nullopt;
    return entry;
}

bool polygonHolds(std::span<const Vec2> corners, Vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

} // namespace clew
