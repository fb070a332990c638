#pragma once

#include "rules/grid/grid.h"
#include "rules/rule.h"

namespace clew::rules {

/// What scripts can ask of any object that has a `grid()` and knows whether it `isDiagonal()`.
template <class T> struct GridMembers {
    static i32 width(const T& self) { return self.grid().width; }
    static i32 height(const T& self) { return self.grid().height; }
    static GridShape shape(const T& self) { return self.grid().shape; }
    static bool inside(const T& self, Cell cell) { return self.grid().holds(cell); }
    static i32 distance(const T& self, Cell a, Cell b) { return self.grid().distance(a, b, self.isDiagonal()); }
    static Vec2 centre(const T& self, Cell cell) { return self.grid().centre(cell); }
    static std::optional<Cell> cellAt(const T& self, Vec2 point) { return self.grid().cellAt(point); }
    static Cells neighbours(const T& self, Cell cell) {
        const Grid::Neighbours found = self.grid().neighbours(cell, self.isDiagonal());
        return {found.begin(), found.end()};
    }

    static Type addedTo(Type type) {
        type.fields.insert(type.fields.begin(), {
                                                    computed<&width>("width", "In cells."),
                                                    computed<&height>("height", "In cells."),
                                                    computed<&shape>("shape", "Of its cells."),
                                                });
        type.functions.insert(type.functions.end(),
            {
                function<&inside>("inside", "cell", "Whether it has that cell."),
                function<&distance>("distance", "from, to", "In steps, as if nothing were in the way."),
                function<&neighbours>("neighbors", "cell", "Those next to it that are inside."),
                function<&centre>("cellCenter", "cell", "Where to draw it: multiply by a tile's width and height."),
                function<&cellAt>("cellAt", "point", "The cell under a point in those units, or nil."),
            });
        return type;
    }
};

} // namespace clew::rules
