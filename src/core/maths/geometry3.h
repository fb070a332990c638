#pragma once

#include "core/maths/geometry.h"

#include <limits>

namespace clew {

/// A point or a direction in space. The x and y are those of a map that is seen from above, and z is up.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr Vec3 operator+(Vec3 o) const { return {x + o.x, y + o.y, z + o.z}; }
    constexpr Vec3 operator-(Vec3 o) const { return {x - o.x, y - o.y, z - o.z}; }
    constexpr Vec3 operator*(double s) const { return {x * s, y * s, z * s}; }
    [[nodiscard]] constexpr double dot(Vec3 o) const { return x * o.x + y * o.y + z * o.z; }
    [[nodiscard]] constexpr Vec3 cross(Vec3 o) const {
        return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x};
    }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    /// Of length 1, or zero if this is.
    [[nodiscard]] Vec3 unit() const {
        const double size = length();
        return size > 0 ? *this * (1 / size) : Vec3{};
    }
    [[nodiscard]] constexpr Vec2 flat() const { return {x, y}; }

    bool operator==(const Vec3&) const = default;
    static const Type& describe();
};

/// Maps a point p to `origin + xAxis * p.x + yAxis * p.y + zAxis * p.z`.
struct Transform3 {
    Vec3 xAxis{1, 0, 0};
    Vec3 yAxis{0, 1, 0};
    Vec3 zAxis{0, 0, 1};
    Vec3 origin;

    static constexpr Transform3 scaling(Vec3 by, Vec3 at = {}) {
        return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}, at};
    }

    [[nodiscard]] constexpr Vec3 direction(Vec3 d) const { return xAxis * d.x + yAxis * d.y + zAxis * d.z; }
    constexpr Vec3 operator()(Vec3 p) const { return origin + direction(p); }
    /// `inner` first, then this.
    constexpr Transform3 operator*(const Transform3& inner) const {
        return {direction(inner.xAxis), direction(inner.yAxis), direction(inner.zAxis), (*this)(inner.origin)};
    }
    [[nodiscard]] constexpr double determinant() const { return xAxis.cross(yAxis).dot(zAxis); }
    /// Nothing if it flattens space.
    [[nodiscard]] std::optional<Transform3> inverse() const;
};

/// An upright box by its least and its greatest corner. It begins empty.
struct Box3 {
    static constexpr double beyond = std::numeric_limits<double>::infinity();

    Vec3 low{beyond, beyond, beyond};
    Vec3 high{-beyond, -beyond, -beyond};

    void add(Vec3 point);
    /// The box round this one's corners.
    [[nodiscard]] Box3 through(const Transform3& transform) const;
    [[nodiscard]] constexpr bool isEmpty() const { return !(low.x <= high.x); }
    [[nodiscard]] constexpr Vec3 centre() const { return (low + high) * 0.5; }
    [[nodiscard]] double radius() const { return (high - low).length() / 2; }
};

/// The points `origin + direction * t`, for each t from 0.
struct Ray3 {
    Vec3 origin;
    Vec3 direction;

    [[nodiscard]] constexpr Vec3 at(double t) const { return origin + direction * t; }
    /// The same values of t give the same points.
    [[nodiscard]] constexpr Ray3 through(const Transform3& transform) const {
        return {transform(origin), transform.direction(direction)};
    }
    /// The first and the last t inside it.
    [[nodiscard]] std::optional<std::pair<double, double>> crosses(const Box3& box) const;
    /// From either side.
    [[nodiscard]] std::optional<double> hits(Vec3 a, Vec3 b, Vec3 c) const;
};

} // namespace clew
