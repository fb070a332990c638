#include "core/maths/geometry3.h"

#include "core/describe.h"

namespace clew {

const Type& Vec3::describe() {
    static const Type type = record<Vec3>("Point3",
        "A point or a direction in space. As an argument it is three numbers, a vector or a thing. A function returns "
        "one as three numbers.",
        {field("x", &Vec3::x, "To the east."), field("y", &Vec3::y, "To the south."), field("z", &Vec3::z, "Upward.")},
        {}, {.passing = Passing::Spread});
    return type;
}

std::optional<Transform3> Transform3::inverse() const {
    const double share = 1 / determinant();
    if (!std::isfinite(share)) return std::nullopt;
    const Vec3 a = yAxis.cross(zAxis) * share;
    const Vec3 b = zAxis.cross(xAxis) * share;
    const Vec3 c = xAxis.cross(yAxis) * share;
    return Transform3{
        {a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, Vec3{a.dot(origin), b.dot(origin), c.dot(origin)} * -1};
}

void Box3::add(Vec3 point) {
    low = {maths::min(low.x, point.x), maths::min(low.y, point.y), maths::min(low.z, point.z)};
    high = {maths::max(high.x, point.x), maths::max(high.y, point.y), maths::max(high.z, point.z)};
}

Box3 Box3::through(const Transform3& transform) const {
    Box3 box;
    for (int i = 0; i < 8 && !isEmpty(); ++i)
        box.add(transform({(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, i >= 4 ? high.z : low.z}));
    return box;
}

std::optional<std::pair<double, double>> Ray3::crosses(const Box3& box) const {
    double first = 0;
    double last = Box3::beyond;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        if (direction.*axis == 0) {
            if (!(origin.*axis >= box.low.*axis && origin.*axis <= box.high.*axis)) return std::nullopt;
            continue;
        }
        const double a = (box.low.*axis - origin.*axis) / direction.*axis;
        const double b = (box.high.*axis - origin.*axis) / direction.*axis;
        first = maths::max(first, maths::min(a, b));
        last = maths::min(last, maths::max(a, b));
    }
    if (box.isEmpty() || !(first <= last) || !std::isfinite(last)) return std::nullopt;
    return std::pair(first, last);
}

std::optional<double> Ray3::hits(Vec3 a, Vec3 b, Vec3 c) const {
    // So that no ray slips between two triangles that share an edge.
    constexpr double slack = 1e-9;
    const Vec3 across = direction.cross(c - a);
    const Vec3 along = (origin - a).cross(b - a);
    const double share = 1 / (b - a).dot(across);
    const double u = (origin - a).dot(across) * share;
    const double v = direction.dot(along) * share;
    const double t = (c - a).dot(along) * share;
    const bool isInside = u >= -slack && v >= -slack && u + v <= 1 + slack;
    return isInside && t >= 0 && std::isfinite(t) ? std::optional(t) : std::nullopt;
}

} // namespace clew
