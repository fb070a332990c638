#pragma once

#include "core/maths/geometry.h"

#include <array>

namespace clew::rules {

using clew::Cell;
using Cells = std::vector<Cell>;

enum class GridShape : u8 { Square, Hex, HexRows };
const Type& describe(GridShape);

/// The geometry of a rectangle of squares or hexes.
struct Grid {
    static constexpr i32 sideLimit = 4096;

    GridShape shape = GridShape::Square;
    i32 width = 0;
    i32 height = 0;

    /// Refuses a size past the limit.
    static Grid sized(GridShape shape, i64 width, i64 height);

    [[nodiscard]] bool isSquare() const { return shape == GridShape::Square; }
    [[nodiscard]] u32 size() const { return static_cast<u32>(width * height); }
    [[nodiscard]] bool holds(Cell c) const { return c.x >= 0 && c.y >= 0 && c.x < width && c.y < height; }
    [[nodiscard]] bool isBorder(Cell c) const { return c.x == 0 || c.y == 0 || c.x == width - 1 || c.y == height - 1; }
    [[nodiscard]] u32 indexOf(Cell c) const { return static_cast<u32>(c.y * width + c.x); }
    /// The same, but refuses a cell that is outside.
    [[nodiscard]] u32 checked(Cell c) const;
    [[nodiscard]] Cell cellOf(u32 index) const {
        return {static_cast<i32>(index) % width, static_cast<i32>(index) / width};
    }

    struct Neighbours {
        std::array<Cell, 8> cells;
        size_t count = 0;
        [[nodiscard]] const Cell* begin() const { return cells.data(); }
        [[nodiscard]] const Cell* end() const { return cells.data() + count; }
    };
    /// Those that are inside. `diagonal` matters only to squares, here and below.
    [[nodiscard]] Neighbours neighbours(Cell of, bool diagonal) const;
    /// In steps.
    [[nodiscard]] i32 distance(Cell a, Cell b, bool diagonal) const;

    /// The cell that is `step` steps along the straight line. Where the line runs between two cells, a `lean` of 1
    /// picks one side and -1 the other. It is the same line from either end.
    [[nodiscard]] Cell along(Cell from, Cell to, i32 step, i32 lean) const;
    /// A lean with which no cell between the two `blocks`, if there is one.
    template <class Blocks> [[nodiscard]] std::optional<i32> clearLean(Cell from, Cell to, Blocks blocks) const {
        const i32 length = distance(from, to, true);
        for (const i32 lean : {1, -1}) {
            i32 step = 1;
            while (step < length && !blocks(along(from, to, step, lean))) ++step;
            if (step >= length) return lean;
        }
        return std::nullopt;
    }

    /// In units of one tile's width and height.
    [[nodiscard]] Vec2 centre(Cell of) const;
    [[nodiscard]] std::optional<Cell> cellAt(Vec2 point) const;
    /// From one centre to another, stretched so that hexes are regular.
    [[nodiscard]] Vec2 offset(Cell from, Cell to) const;

    static const Type& describe();
};

} // namespace clew::rules
