#include "rules/grid/grid.h"

#include "rules/rule.h"

namespace clew::rules {
namespace {

/// Hex coordinates in which a straight line is a linear one. The three add up to 0.
using Cube = std::array<i64, 3>;

Cube cubeOf(GridShape shape, Cell cell) {
    if (shape == GridShape::HexRows) std::swap(cell.x, cell.y);
    const i64 r = cell.y - (cell.x >> 1);
    return {cell.x, r, -cell.x - r};
}

Cell cellOfCube(GridShape shape, i64 q, i64 r) {
    const Cell cell{static_cast<i32>(q), static_cast<i32>(r + (q >> 1))};
    return shape == GridShape::HexRows ? Cell{cell.y, cell.x} : cell;
}

i64 nearestWhole(i64 top, i64 bottom) {
    const i64 shifted = 2 * top + bottom;
    return shifted / (2 * bottom) - (shifted % (2 * bottom) < 0);
}

Vec2 regular(GridShape shape, Vec2 offset) {
    constexpr double narrow = std::numbers::sqrt3 / 2;
    return {offset.x * (shape == GridShape::HexRows ? narrow : 1), offset.y * (shape == GridShape::Hex ? narrow : 1)};
}

} // namespace

Grid Grid::sized(GridShape shape, i64 width, i64 height) {
    if (width < 1 || height < 1 || width > sideLimit || height > sideLimit)
        raise("a grid has from 1 to {} cells a side, not {} by {}", sideLimit, width, height);
    return {shape, static_cast<i32>(width), static_cast<i32>(height)};
}

u32 Grid::checked(Cell c) const {
    if (!holds(c)) raise("{}, {} is outside the grid, which runs from 0, 0 to {}, {}", c.x, c.y, width - 1, height - 1);
    return indexOf(c);
}

Grid::Neighbours Grid::neighbours(Cell of, bool diagonal) const {
    static constexpr std::array<Cell, 8> square = {
        {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    Neighbours found;
    const auto add = [&](i32 dx, i32 dy) {
        if (const Cell next{of.x + dx, of.y + dy}; holds(next)) found.cells[found.count++] = next;
    };
    for (size_t i = 0; i < (isSquare() && diagonal ? 8 : 4); ++i) add(square[i].x, square[i].y);
    for (const i32 side : {1, -1}) {
        if (shape == GridShape::Hex) add(side, of.x & 1 ? 1 : -1);
        if (shape == GridShape::HexRows) add(of.y & 1 ? 1 : -1, side);
    }
    return found;
}

i32 Grid::distance(Cell a, Cell b, bool diagonal) const {
    if (isSquare()) {
        const i32 across = std::abs(a.x - b.x);
        const i32 down = std::abs(a.y - b.y);
        return diagonal ? std::max(across, down) : across + down;
    }
    const Cube p = cubeOf(shape, a);
    const Cube q = cubeOf(shape, b);
    return static_cast<i32>((std::abs(p[0] - q[0]) + std::abs(p[1] - q[1]) + std::abs(p[2] - q[2])) / 2);
}

Cell Grid::along(Cell from, Cell to, i32 step, i32 lean) const {
    // In whole numbers, scaled so that the lean is enough to break a tie and no more.
    constexpr i64 fine = 16;
    const i64 length = std::max(distance(from, to, true), 1);
    const i64 scale = length * fine;
    const auto mix = [&](i64 a, i64 b, i64 nudge) { return (a * (length - step) + b * step) * fine + nudge * lean; };
    if (isSquare()) {
        return {static_cast<i32>(nearestWhole(mix(from.x, to.x, 1), scale)),
            static_cast<i32>(nearestWhole(mix(from.y, to.y, 1), scale))};
    }
    const Cube a = cubeOf(shape, from);
    const Cube b = cubeOf(shape, to);
    const Cube exact = {mix(a[0], b[0], 1), mix(a[1], b[1], 2), mix(a[2], b[2], -3)};
    Cube rounded{};
    size_t worst = 0;
    const auto error = [&](size_t i) { return std::abs(rounded[i] * scale - exact[i]); };
    for (size_t i = 0; i < 3; ++i) {
        rounded[i] = nearestWhole(exact[i], scale);
        if (error(i) > error(worst)) worst = i;
    }
    rounded[worst] -= rounded[0] + rounded[1] + rounded[2];
    return cellOfCube(shape, rounded[0], rounded[1]);
}

Vec2 Grid::centre(Cell of) const {
    if (shape == GridShape::Hex) return {of.x * 0.75 + 0.5, of.y + 0.5 + (of.x & 1) * 0.5};
    if (shape == GridShape::HexRows) return {of.x + 0.5 + (of.y & 1) * 0.5, of.y * 0.75 + 0.5};
    return {of.x + 0.5, of.y + 0.5};
}

std::optional<Cell> Grid::cellAt(Vec2 point) const {
    const auto rough = [](double along, bool packed) {
        return static_cast<i32>(maths::clamp(std::floor(along / (packed ? 0.75 : 1)), -4, sideLimit + 4));
    };
    const Cell guess{rough(point.x, shape == GridShape::Hex), rough(point.y, shape == GridShape::HexRows)};
    const auto gap = [&](Cell cell) { return regular(shape, centre(cell) - point).length(); };
    Cell nearest = guess;
    for (const Cell other : {Cell{guess.x - 1, guess.y}, {guess.x, guess.y - 1}, {guess.x - 1, guess.y - 1}}) {
        if (!isSquare() && gap(other) < gap(nearest)) nearest = other;
    }
    return holds(nearest) ? std::optional(nearest) : std::nullopt;
}

Vec2 Grid::offset(Cell from, Cell to) const { return regular(shape, centre(to) - centre(from)); }

const Type& describe(GridShape) {
    static const Type type = choice<GridShape>("CellShape",
        "Squares; flat-topped hexes, with odd columns lower; or pointed hexes, with odd rows further right.",
        {"square", "hex", "hexRows"});
    return type;
}

const Type& Grid::describe() {
    static const Type type = plainRecord<Grid>("Grid", "",
        {
            internal("shape", &Grid::shape),
            internal("width", &Grid::width).range(0, sideLimit),
            internal("height", &Grid::height).range(0, sideLimit),
        });
    return type;
}

} // namespace clew::rules
