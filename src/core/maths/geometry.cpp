#include "core/maths/geometry.h"

#include "core/describe.h"
#include "core/describe/notation.h"

namespace clew {
namespace {

/// Reads a record of N numbers written with commas between them.
template <class T, size_t N> void parseNumbers(void* self, std::string_view text) {
    std::array<double, N> numbers{};
    parseNotation(typeOf<std::array<double, N>>(), &numbers, text);
    *static_cast<T*>(self) = std::bit_cast<T>(numbers);
}

} // namespace

Vec2 Vec2::heading(double degrees) {
    // Quarter turns are exact, so that turned things still line up with their neighbours.
    const double quarters = std::fmod(degrees, 360) / 90;
    if (quarters == std::floor(quarters)) {
        constexpr std::array<Vec2, 4> axes = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        return axes[static_cast<int>(quarters + 4) % 4];
    }
    return {maths::cos(maths::radians(degrees)), maths::sin(maths::radians(degrees))};
}

Rect Rect::spanning(const Rect& other) const {
    const Vec2 corner{maths::min(x, other.x), maths::min(y, other.y)};
    return {corner.x, corner.y, maths::max(right(), other.right()) - corner.x,
        maths::max(bottom(), other.bottom()) - corner.y};
}

Rect Rect::clipped(const Rect& to) const {
    const double left = maths::max(x, to.x);
    const double top = maths::max(y, to.y);
    return {left, top, maths::max(0, maths::min(right(), to.right()) - left),
        maths::max(0, maths::min(bottom(), to.bottom()) - top)};
}

Transform Transform::inverse() const {
    const double area = xAxis.cross(yAxis);
    if (area == 0) return {{}, {}, {}};
    Transform inverse{Vec2{yAxis.y, -xAxis.y} / area, Vec2{-yAxis.x, xAxis.x} / area, {}};
    inverse.origin = inverse.direction(origin) * -1;
    return inverse;
}

const Type& Vec2::describe() {
    static const Type type = record<Vec2>("Point", "A point or a direction. A function returns one as two numbers.",
        {
            field("x", &Vec2::x, "To the right."),
            field("y", &Vec2::y, "Downward."),
        },
        {}, {.passing = Passing::Spread, .parse = &parseNumbers<Vec2, 2>});
    return type;
}

const Type& Cell::describe() {
    static const Type type = record<Cell>("Cell",
        "A column and a row, counted from 0. As an argument it is two numbers, or anything with an x and a y. A "
        "function returns one as two numbers, and a list of them as tables.",
        {field("x", &Cell::x, "The column.").range(-reach, reach),
            field("y", &Cell::y, "The row.").range(-reach, reach)},
        {}, {.passing = Passing::Spread});
    return type;
}

const Type& Rect::describe() {
    static const Type type = record<Rect>("Rect", "An upright rectangle.",
        {
            field("x", &Rect::x, "Its left edge."),
            field("y", &Rect::y, "Its top edge."),
            field("w", &Rect::w, "Its width.").range(0),
            field("h", &Rect::h, "Its height.").range(0),
        },
        {}, {.parse = &parseNumbers<Rect, 4>});
    return type;
}

} // namespace clew
