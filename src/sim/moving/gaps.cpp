#include "sim/moving/gaps.h"

namespace clew {
namespace {

/// An obstacle, as seen from a point.
struct Flank {
    Vec2 away;           ///< Of length 1.
    double distance = 0; ///< Negative behind a wall.
};

std::optional<Flank> flankOf(const Obstacle& obstacle, Vec2 point) {
    const Wall& wall = obstacle.wall;
    const Vec2 offset = point - wall.from;
    if (obstacle.radius > 0) return Flank{offset.unit(), offset.length() - obstacle.radius};
    const Vec2 along = wall.to - wall.from;
    const Flank straight{wall.normal(), offset.dot(wall.normal())};
    const double place = offset.dot(along);
    if (place >= 0 && place <= along.dot(along)) return straight;
    if (straight.distance < 0) return std::nullopt;
    const Vec2 fromEnd = place < 0 ? offset : point - wall.to;
    return Flank{fromEnd.unit(), fromEnd.length()};
}

template <class Counts>
std::optional<Flank> nearestFlank(Vec2 point, double reach, std::span<const Obstacle> obstacles, Counts counts) {
    std::optional<Flank> nearest;
    for (const Obstacle& obstacle : obstacles) {
        const std::optional<Flank> flank = flankOf(obstacle, point);
        if (!flank || !(std::fabs(flank->distance) < reach) || !counts(*flank)) continue;
        reach = std::fabs(flank->distance);
        nearest = flank;
    }
    return nearest;
}

} // namespace

std::optional<Gap> gapNear(Vec2 point, double reach, std::span<const Obstacle> obstacles) {
    Vec2 across;
    // This is Newton's method, so one round is exact between two walls.
    for (int round = 0; round < 6; ++round) {
        const std::optional<Flank> one = nearestFlank(point, reach, obstacles, [](const Flank&) { return true; });
        if (!one) return std::nullopt;
        // At a gap's mouth its two corners are not yet opposite. The two faces of one wall have no room between them.
        const std::optional<Flank> other = nearestFlank(point, reach, obstacles,
            [&](const Flank& flank) { return flank.away.dot(one->away) < 0.5 && flank.distance + one->distance > 0; });
        if (!other) return std::nullopt;
        const double excess = other->distance - one->distance;
        across = one->away - other->away;
        if (across == Vec2{}) return std::nullopt;
        if (std::fabs(excess) < 1e-9) break;
        point = point + across * (excess / across.dot(across));
    }
    return Gap{point, across.turned().unit()};
}

} // namespace clew
