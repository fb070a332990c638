#include "sim/moving/sweep.h"

namespace clew {
namespace {

using Crossing = Shape::Crossing;

/// An overlap of less than this is a touch.
constexpr double graze = 1e-6;

/// Rounding leaves a motion that slides along a surface a hair from parallel to it.
bool headsInto(Vec2 motion, Vec2 normal) { return motion.dot(normal) < -1e-9 * motion.length(); }

void keepEarlier(std::optional<Crossing>& first, const std::optional<Crossing>& other) {
    if (other && (!first || other->share < first->share)) first = other;
}

/// `offset` is from the circle's centre to a point that moves.
std::optional<Crossing> pointIntoCircle(Vec2 offset, Vec2 motion, double radius) {
    if (!headsInto(motion, offset.unit())) return std::nullopt;
    const double square = motion.dot(motion);
    const double nearest = -offset.dot(motion) / square;
    if ((offset + motion * maths::min(nearest, 1)).length() >= radius - graze) return std::nullopt;
    const Vec2 aside = offset + motion * nearest;
    const double share = maths::max(0, nearest - std::sqrt(maths::max(0, radius * radius - aside.dot(aside)) / square));
    return Crossing{share, (offset + motion * share).unit()};
}

std::optional<Crossing> circleIntoWall(Vec2 centre, double radius, Vec2 motion, const Wall& wall) {
    const Vec2 normal = wall.normal();
    const double height = (centre - wall.from).dot(normal);
    if (height < -graze) return std::nullopt;
    if (headsInto(motion, normal) && height + motion.dot(normal) < radius - graze) {
        const double share = maths::max(0, (height - radius) / -motion.dot(normal));
        const Vec2 along = wall.to - wall.from;
        const double place = (centre + motion * share - wall.from).dot(along);
        if (place >= 0 && place <= along.dot(along)) return Crossing{share, normal};
    }
    std::optional<Crossing> first = pointIntoCircle(centre - wall.from, motion, radius);
    keepEarlier(first, pointIntoCircle(centre - wall.to, motion, radius));
    return first;
}

/// How far a box's centre may go along an axis, each way, and still overlap a wall.
struct Stretch {
    Vec2 axis;
    double low = 0;
    double high = 0;
};

std::array<Stretch, 3> stretchesOf(const Shape& box, const Wall& wall) {
    std::array<Stretch, 3> all = {{{wall.normal()}, {box.axis}, {box.axis.turned()}}};
    for (auto& [axis, low, high] : all) {
        const double half = std::fabs(axis.dot(box.axis)) * box.half.x + std::fabs(axis.cross(box.axis)) * box.half.y;
        const double from = (wall.from - box.centre).dot(axis);
        const double to = (wall.to - box.centre).dot(axis);
        low = maths::min(from, to) - half;
        high = maths::max(from, to) + half;
    }
    return all;
}

std::optional<Vec2> boxOutOfWall(const Shape& box, const Wall& wall) {
    std::optional<Vec2> shortest;
    for (const auto& [axis, low, high] : stretchesOf(box, wall)) {
        const double way = high <= -low ? high : low;
        if (low > -graze || high < graze) return std::nullopt;
        if (!shortest || std::fabs(way) < shortest->length() - graze) shortest = axis * way;
    }
    return shortest;
}

std::optional<Crossing> boxIntoWall(const Shape& box, Vec2 motion, const Wall& wall) {
    if ((box.centre - wall.from).dot(wall.normal()) < -graze) return std::nullopt;
    if (const std::optional<Vec2> out = boxOutOfWall(box, wall))
        return headsInto(motion, out->unit()) ? std::optional(Crossing{0, out->unit()}) : std::nullopt;
    double enters = -1;
    double leaves = 1;
    Crossing crossing;
    for (const auto& [axis, low, high] : stretchesOf(box, wall)) {
        const double speed = motion.dot(axis);
        if (!headsInto(motion, axis) && !headsInto(motion, axis * -1)) {
            if (low > -graze || high < graze) return std::nullopt;
            continue;
        }
        const double nearEdge = speed > 0 ? low : -high;
        const double farEdge = speed > 0 ? high : -low;
        leaves = maths::min(leaves, (farEdge - graze) / std::fabs(speed));
        if (const double share = (nearEdge + graze) / std::fabs(speed); share > enters) {
            enters = share;
            crossing = {maths::max(0, nearEdge / std::fabs(speed)), speed > 0 ? axis * -1 : axis};
        }
    }
    return enters >= 0 && enters < leaves ? std::optional(crossing) : std::nullopt;
}

/// `offset` is from the nearest point of something to a circle's centre.
std::optional<Vec2> circleOutOfPoint(Vec2 offset, double radius, Vec2 otherwise) {
    const double distance = offset.length();
    if (distance >= radius - graze) return std::nullopt;
    return (distance > 0 ? offset / distance : otherwise) * (radius - distance);
}

} // namespace

std::optional<Crossing> sweep(const Shape& shape, Vec2 motion, const Obstacle& obstacle) {
    const Wall& wall = obstacle.wall;
    if (obstacle.radius == 0)
        return shape.round ? circleIntoWall(shape.centre, shape.half.x, motion, wall)
                           : boxIntoWall(shape, motion, wall);
    if (shape.round) return pointIntoCircle(shape.centre - wall.from, motion, shape.half.x + obstacle.radius);
    std::optional<Crossing> first;
    for (const Wall& side : wallsOf(shape))
        keepEarlier(first, circleIntoWall(wall.from, obstacle.radius, motion * -1, side));
    if (first) first->normal = first->normal * -1;
    return first;
}

std::optional<Vec2> wayOutOf(const Shape& shape, const Obstacle& obstacle, bool isTwoSided) {
    const Wall& wall = obstacle.wall;
    const Vec2 offset = shape.centre - wall.from;
    if (obstacle.radius > 0) {
        if (shape.round) return circleOutOfPoint(offset, shape.half.x + obstacle.radius, {1, 0});
        const Vec2 down = shape.axis.turned();
        const Vec2 nearest = offset - shape.axis * maths::clamp(offset.dot(shape.axis), -shape.half.x, shape.half.x) -
                             down * maths::clamp(offset.dot(down), -shape.half.y, shape.half.y);
        return circleOutOfPoint(nearest, obstacle.radius, offset == Vec2{} ? Vec2{1, 0} : offset.unit());
    }
    if (!isTwoSided && offset.dot(wall.normal()) < -graze) return std::nullopt;
    if (!shape.round) return boxOutOfWall(shape, wall);
    const Vec2 along = wall.to - wall.from;
    const double share = maths::clamp(offset.dot(along) / along.dot(along), 0, 1);
    return circleOutOfPoint(offset - along * share, shape.half.x, wall.normal());
}

} // namespace clew
