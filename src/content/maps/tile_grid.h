#pragma once

#include "core/describe/type.h"
#include "core/maths/geometry.h"

namespace clew {

/// A rectangle of cells.
struct CellArea {
    i32 left = 0;
    i32 top = 0;
    i32 columns = 0;
    i32 rows = 0;

    static constexpr i32 reach = Cell::reach;
    static constexpr u64 cellLimit = 1 << 24;

    [[nodiscard]] i32 right() const { return left + columns; }
    [[nodiscard]] i32 bottom() const { return top + rows; }
    [[nodiscard]] u64 count() const { return static_cast<u64>(columns) * static_cast<u64>(rows); }
    [[nodiscard]] bool holds(i32 x, i32 y) const { return x >= left && y >= top && x < right() && y < bottom(); }
    [[nodiscard]] size_t indexOf(i32 x, i32 y) const { return static_cast<size_t>(y - top) * columns + (x - left); }
    [[nodiscard]] CellArea within(const CellArea& other) const;
    [[nodiscard]] CellArea with(const CellArea& other) const;
    /// Refuses one that is past the limits.
    void checkSize() const;

    static const Type& describe();
};

enum class GridShape : u8 { Square, Isometric, Staggered, Hex };
const Type& describe(GridShape);

/// Where cells lie, in pixels, as Tiled lays them out.
struct TileGrid {
    GridShape shape = GridShape::Square;
    Vec2 cell{16, 16};
    double originX = 0;         ///< Of an isometric grid's top corner.
    double side = 0;            ///< The length of a hexagon's two straight sides.
    bool shiftsColumns = false; ///< Every second column is lower. Otherwise every second row is further right.
    bool shiftsEven = false;

    /// The top left of the upright box around a cell.
    [[nodiscard]] Vec2 corner(i32 x, i32 y) const;
    [[nodiscard]] Vec2 centre(i32 x, i32 y) const { return corner(x, y) + cell / 2; }
    [[nodiscard]] Cell cellAt(Vec2 point) const;
    /// At least the cells whose boxes meet `rect`.
    [[nodiscard]] CellArea covering(const Rect& rect) const;
    [[nodiscard]] Rect bounds(const CellArea& area) const;
    [[nodiscard]] std::vector<Vec2> outline(i32 x, i32 y) const;
    [[nodiscard]] bool isShifted(i32 index) const {
        return shape >= GridShape::Staggered && ((index & 1) != 0) != shiftsEven;
    }

    static const Type& describe();

private:
    /// From one column, and one row, to the next.
    [[nodiscard]] Vec2 pitch() const;
};

} // namespace clew
