#pragma once

#include "core/memory/shared.h"
#include "kits/scene3d/things/solid.h"
#include "rules/grid/grid.h"

namespace clew::scene3d {

struct GroundCell {
    double level = 0;
    Color color;
    u16 frame = 0;
    bool isHole = false;

    static const Type& describe();
};

/// Columns on a grid. In its own units the middles of two cells that are next to each other are 1 apart, and the
/// grid's corner is at 0.
struct Ground : Solid {
    static constexpr i32 sideLimit = 256;

    rules::Grid grid;
    Shared<std::vector<GroundCell>> cells;
    double step = 0.5;
    double base = 1;
    Color sideColor = Color::rgb(0x9a7b5a);
    Name file; ///< A map, whose tiles lie on its cells.

    /// Of a cell's upright box.
    [[nodiscard]] Vec2 cellSize() const;
    [[nodiscard]] Vec2 centreOf(Cell cell) const;
    [[nodiscard]] std::optional<Cell> cellUnder(Vec2 point) const;
    /// Nothing for a hole, or outside.
    [[nodiscard]] std::optional<double> topOf(Cell cell) const {
        if (!grid.holds(cell) || (*cells)[grid.indexOf(cell)].isHole) return std::nullopt;
        return (*cells)[grid.indexOf(cell)].level * step;
    }
    /// From a unit shape to the column of a cell between two heights.
    [[nodiscard]] Transform3 columnAt(Cell cell, double low, double high) const;
    [[nodiscard]] double bottomUnder(double top) const { return maths::min(top, 0) - base; }
    [[nodiscard]] Box3 bounds() const;

    static const Type& describe();
};

/// Without the start. Nothing if there is no way. A step is in the ground's own units.
std::optional<rules::Cells> pathOver(Tick& tick, const Ground& ground, Cell from, Cell to, double maxStepUp);
void declareGround(Api& api);

} // namespace clew::scene3d
