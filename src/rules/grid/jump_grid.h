#pragma once

#include "core/describe/caller.h"
#include "rules/grid/grid.h"

namespace clew::rules {

/// Jump point search: A* that queues only the cells where a path may have to turn, and finds them 64 at a time.
/// It is for squares that all cost the same, with diagonal steps that cut no corner.
class JumpGrid {
public:
    /// Every cell starts closed.
    explicit JumpGrid(const Grid& grid);

    void setOpen(Cell cell, bool open);
    /// Without the start; empty if there is none. `diagonalCost` is above 1 and below 2.
    [[nodiscard]] Cells find(Caller& caller, Cell start, Cell goal, double diagonalCost) const;

private:
    /// A bit for each cell, line by line, with a closed border all round.
    class Lines {
    public:
        Lines(i32 length, i32 count);
        void set(i32 at, i32 line, bool open);
        [[nodiscard]] bool isOpen(i32 at, i32 line) const;
        /// Steps from `at` in a direction of 1 or -1 to the first cell where a side opens up, or to `goal` if that
        /// is nearer; 0 if a wall comes first. `work` grows by the words that it reads.
        [[nodiscard]] i32 jump(i32 at, i32 line, i32 direction, std::optional<i32> goal, u64& work) const;

    private:
        size_t stride_;
        std::vector<u64> words_;
    };

    Grid grid_;
    Lines rows_;
    Lines columns_;
};

} // namespace clew::rules
