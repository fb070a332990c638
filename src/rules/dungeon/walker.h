#pragma once

#include "rules/dungeon/pathfinder.h"

#include <algorithm>

namespace clew::rules {

/// The steps that one walker can take in one level.
class Walker {
public:
    Walker(Caller& caller, const Pathfinder& finder, const Pathfinder::Blocked& blocked)
        : level(finder.level.in(caller)), grid(level.grid()), moves(finder.moves), codes(level.codes()),
          costs(level.costs(moves.doors)) {
        caller.spend(32);
        for (const Cell cell : blocked.value_or(Cells())) {
            if (grid.holds(cell)) blocked_.push_back(grid.indexOf(cell));
        }
        std::ranges::sort(blocked_);
    }

    const Level& level;
    const Grid grid;
    const Moves moves;
    const u8* const codes;
    const Level::ByCode<double> costs;

    [[nodiscard]] double costOf(Cell cell) const { return costs[codes[grid.indexOf(cell)]]; }
    [[nodiscard]] bool isBlocked(Cell cell) const {
        return !blocked_.empty() && std::ranges::binary_search(blocked_, grid.indexOf(cell));
    }

    /// Of the paths with the fewest steps, this makes the straightest one the cheapest.
    [[nodiscard]] double pathDiagonal() const { return maths::max(moves.diagonalCost, 1 + 1e-6); }

    [[nodiscard]] bool canJump() const {
        return grid.isSquare() && moves.diagonal && !moves.cutCorners && moves.diagonalCost < 2 &&
               std::ranges::all_of(costs, [](double cost) { return cost <= 1; });
    }

    [[nodiscard]] double estimate(Cell a, Cell b) const { return estimate(a, b, pathDiagonal()); }
    [[nodiscard]] double estimate(Cell a, Cell b, double diagonal) const {
        if (!grid.isSquare() || !moves.diagonal) return grid.distance(a, b, false);
        const i32 across = std::abs(a.x - b.x);
        const i32 down = std::abs(a.y - b.y);
        return std::max(across, down) + std::min(across, down) * (diagonal - 1);
    }

    /// Calls `visit(cell, isDiagonal)` for each, blocked or not.
    template <class Visit> void eachStep(Cell from, Visit visit) const {
        if (!grid.isSquare()) {
            for (const Cell to : grid.neighbours(from, true)) {
                if (costOf(to) > 0) visit(to, false);
            }
            return;
        }
        // A bit for each direction, clockwise from the north: first the straight ones.
        static constexpr std::array<Cell, 8> ways = {
            {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
        const bool isInner = !grid.isBorder(from);
        u32 passes = moves.cutCorners ? 15 : 0;
#pragma GCC unroll 8
        for (u32 i = 0; i < 8; ++i) {
            if (i >= 4 && !(moves.diagonal && (passes >> (i - 4) & passes >> (i - 3) % 4 & 1))) continue;
            const Cell to{from.x + ways[i].x, from.y + ways[i].y};
            if ((!isInner && !grid.holds(to)) || costOf(to) <= 0) continue;
            passes |= 1U << i;
            visit(to, i >= 4);
        }
    }

private:
    std::vector<u32> blocked_;
};

} // namespace clew::rules
