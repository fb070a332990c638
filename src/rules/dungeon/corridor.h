#pragma once

#include "rules/dungeon/walker.h"

namespace clew::rules {

/// Cells among which lie all the cheapest paths between two. Most of the time of a long search by A* goes on keeping
/// its open list in exact order, which is what decides between equal paths. A Corridor is found with the list only
/// roughly in order, and then the exact search need look nowhere else.
///
/// Its storage is the thread's, so only one may be in use at a time.
class Corridor {
public:
    /// Where so many paths tie that the exact search, which follows one of them, is the quicker, it gives up and holds
    /// every cell. It looks at `allowance` cells before it may.
    Corridor(Caller& caller, const Walker& walker, Cell from, Cell to, size_t allowance);

    /// If there is no way it holds none.
    [[nodiscard]] bool holds(Cell cell) const { return !marks_ || (marks_[grid_.indexOf(cell)] & heldBit) != 0; }

    static constexpr u8 heldBit = 4;

private:
    Grid grid_;
    const u8* marks_ = nullptr;
};

} // namespace clew::rules
