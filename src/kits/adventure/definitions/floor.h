#pragma once

#include "core/maths/geometry.h"

#include <span>
#include <vector>

namespace clew::adventure {

/// Where a character can walk: inside any of some polygons, and inside none of some others. They may be concave, and
/// may touch or overlap. With no floors, all but the holes is floor.
class Floor {
public:
    using Polygon = std::span<const Vec2>;

    std::vector<Polygon> floors;
    std::vector<Polygon> holes;

    struct Route {
        std::vector<Vec2> points; ///< Each corner after the start, and then the end.
        bool arrives = false;
    };

    /// The shortest way. If there is none, it is the shortest to the nearest point that can be reached.
    [[nodiscard]] Route route(Vec2 from, Vec2 to) const;
    /// The point itself, if it is on the floor.
    [[nodiscard]] Vec2 nearest(Vec2 point) const;
    /// An edge counts as floor if there is floor on either side of it.
    [[nodiscard]] bool isClear(Vec2 from, Vec2 to) const;

private:
    [[nodiscard]] bool holds(Vec2 point) const;
    [[nodiscard]] bool touches(Vec2 point) const;
    template <class Visit> void forEachEdge(Visit visit) const;
    [[nodiscard]] std::vector<Vec2> corners() const;
    [[nodiscard]] std::vector<Vec2> byDistanceFrom(Vec2 point, std::vector<Vec2> candidates) const;
};

} // namespace clew::adventure
