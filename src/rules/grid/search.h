#pragma once

#include "core/caller.h"
#include "rules/grid/grid.h"

namespace clew::rules {

/// The open list and the costs of one search by A* or Dijkstra's method. Its storage is the thread's and is never
/// cleared, so a short search is quick on any grid. Only one may be in use at a time.
class Search {
public:
    /// Costs that differ by less are the same, whatever order they were summed in.
    static constexpr double slack = 1e-9;

    Search(Caller& caller, const Grid& grid);

    [[nodiscard]] bool improves(Cell cell, double cost) const {
        const Node& node = nodeOf(cell);
        return node.search != store_.search || cost < node.cost - slack;
    }
    /// Keeps this way to a cell if it is the cheapest yet. A start comes from itself. Neither number is negative.
    void offer(Cell cell, Cell from, double cost, double estimate = 0);
    /// The most promising cell that is open. Ties go the same way on every platform.
    std::optional<Cell> next();

    [[nodiscard]] double cost(Cell cell) const { return nodeOf(cell).cost; }
    [[nodiscard]] Cell from(Cell cell) const { return unpacked(nodeOf(cell).from); }
    /// To a cell that was reached, without the start.
    [[nodiscard]] Cells pathTo(Cell cell) const;

private:
    static constexpr u32 closedBit = 1U << 31;

    struct Node {
        double cost = 0;
        u32 from = 0; ///< Packed, and with closedBit once it has left the open list.
        u32 search = 0;
    };
    /// From the top: the bits of its promise, of its cost inverted, and its packed cell. So the least is the best, and
    /// comparing two takes no branch.
    using Open = __uint128_t;
    struct Store {
        std::vector<Node> nodes;
        std::vector<Open> open;
        u32 search = 0;
    };
    static Store& threadStore();
    static u32 packed(Cell cell) { return static_cast<u32>(cell.y * Grid::sideLimit + cell.x); }
    static Cell unpacked(u32 bits) {
        return {static_cast<i32>(bits % Grid::sideLimit), static_cast<i32>((bits & ~closedBit) / Grid::sideLimit)};
    }
    [[nodiscard]] Node& nodeOf(Cell cell) const { return store_.nodes[grid_.indexOf(cell)]; }
    void raise(size_t hole, Open entry);

    Caller& caller_;
    Grid grid_;
    Store& store_;
};

} // namespace clew::rules
