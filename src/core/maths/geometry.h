#pragma once

#include "core/describe/type.h"
#include "core/maths.h"
#include <algorithm>

namespace clew {

/// A point or a direction. Everywhere in Clew, y grows downward.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr Vec2 operator+(Vec2 o) const { return {x + o.x, y + o.y}; }
    constexpr Vec2 operator-(Vec2 o) const { return {x - o.x, y - o.y}; }
    constexpr Vec2 operator*(double s) const { return {x * s, y * s}; }
    constexpr Vec2 operator/(double s) const { return {x / s, y / s}; }
    [[nodiscard]] constexpr double dot(Vec2 o) const { return x * o.x + y * o.y; }
    [[nodiscard]] constexpr double cross(Vec2 o) const { return x * o.y - y * o.x; }
    /// A quarter turn clockwise.
    [[nodiscard]] constexpr Vec2 turned() const { return {-y, x}; }
    [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
    /// Of length 1, or zero if this is.
    [[nodiscard]] Vec2 unit() const {
        const double size = length();
        return size > 0 ? *this / size : Vec2{};
    }
    /// The direction `degrees` clockwise from the right.
    static Vec2 heading(double degrees);

    bool operator==(const Vec2&) const = default;
    static const Type& describe();
};

/// A column and a row of a grid or a map, each from 0.
struct Cell {
    /// None is further than this from 0, 0.
    static constexpr i32 reach = 1 << 24;

    i32 x = 0;
    i32 y = 0;

    bool operator==(const Cell&) const = default;
    static const Type& describe();
};

/// An upright rectangle, by its top left corner and size.
struct Rect {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    static constexpr Rect around(Vec2 centre, Vec2 half) {
        return {centre.x - half.x, centre.y - half.y, half.x * 2, half.y * 2};
    }
    [[nodiscard]] constexpr double right() const { return x + w; }
    [[nodiscard]] constexpr double bottom() const { return y + h; }
    [[nodiscard]] constexpr Vec2 centre() const { return {x + w / 2, y + h / 2}; }
    [[nodiscard]] constexpr Rect grown(double by) const {
        return {x - by, y - by, std::max(w + by * 2, 0.0), std::max(h + by * 2, 0.0)};
    }
    /// True also when they only share an edge.
    [[nodiscard]] constexpr bool meets(const Rect& o) const {
        return x <= o.right() && o.x <= right() && y <= o.bottom() && o.y <= bottom();
    }
    [[nodiscard]] Rect clipped(const Rect& to) const;
    /// The least that holds both.
    [[nodiscard]] Rect spanning(const Rect& other) const;

    bool operator==(const Rect&) const = default;
    static const Type& describe();
};

/// Maps a point p to `origin + xAxis * p.x + yAxis * p.y`.
struct Transform {
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};
    Vec2 origin;

    /// Scales, then turns clockwise, then moves.
    static Transform placing(Vec2 at, double degrees, Vec2 scale) {
        const Vec2 heading = degrees == 0 ? Vec2{1, 0} : Vec2::heading(degrees);
        return {heading * scale.x, heading.turned() * scale.y, at};
    }

    [[nodiscard]] constexpr Vec2 direction(Vec2 d) const { return xAxis * d.x + yAxis * d.y; }
    constexpr Vec2 operator()(Vec2 p) const { return origin + direction(p); }
    /// `inner` first, then this.
    constexpr Transform operator*(const Transform& inner) const {
        return {direction(inner.xAxis), direction(inner.yAxis), (*this)(inner.origin)};
    }
    /// A flattened transform has no inverse, and gives one that maps everything to zero.
    [[nodiscard]] Transform inverse() const;
    /// The upright rectangle around `rect` once it is mapped.
    [[nodiscard]] Rect bounds(const Rect& rect) const {
        const Vec2 half{(std::fabs(xAxis.x * rect.w) + std::fabs(yAxis.x * rect.h)) / 2,
            (std::fabs(xAxis.y * rect.w) + std::fabs(yAxis.y * rect.h)) / 2};
        return Rect::around((*this)(rect.centre()), half);
    }
};

} // namespace clew
