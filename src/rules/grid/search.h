#pragma once

#include "core/describe/caller.h"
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
        return node.search != serial_ || cost < node.cost - slack;
    }
    /// Keeps this way to a cell if it is the cheapest yet. A start comes from itself. Neither number is negative.
    void offer(Cell cell, Cell from, double cost, double estimate = 0) {
        if (improves(cell, cost)) improve(cell, from, cost, estimate);
    }
    /// The same, for a way that `improves`.
    void improve(Cell cell, Cell from, double cost, double estimate);
    /// The most promising cell that is open. Ties go the same way on every platform.
    std::optional<Cell> next() {
        const u32 best = close();
        return best == closedBit ? std::nullopt : std::optional(unpacked(best));
    }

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
    static constexpr u64 binCount = 64;
    struct Store {
        std::vector<Node> nodes;
        std::vector<Open> heap;
        /// What is a little less promising than the best waits here unsorted, which keeps the heap shallow. Most of
        /// what a cheaper way has replaced never gets that far.
        std::array<std::vector<Open>, binCount> bins;
        u32 search = 0;
    };
    static Store& threadStore();
    static u32 packed(Cell cell) { return static_cast<u32>(cell.y * Grid::sideLimit + cell.x); }
    static Cell unpacked(u32 bits) {
        return {static_cast<i32>(bits % Grid::sideLimit), static_cast<i32>((bits & ~closedBit) / Grid::sideLimit)};
    }
    [[nodiscard]] Node& nodeOf(Cell cell) const { return nodes_[grid_.indexOf(cell)]; }
    /// It never falls as the promise grows. A bin is that of its rank modulo their number.
    static u64 rankOf(Open entry) {
        return static_cast<u64>(
            static_cast<i64>(maths::min(std::bit_cast<double>(static_cast<u64>(entry >> 64)), 1e15) * 16));
    }
    [[nodiscard]] bool isClosed(Open entry) const { return nodeOf(unpacked(static_cast<u32>(entry))).from & closedBit; }
    void siftUp(size_t hole, Open entry);
    void push(Open entry);
    /// Empties bins into the heap until its top is the best of all.
    void gather();
    /// Gives the best packed cell, or closedBit if none is open.
    u32 close();

    Caller& caller_;
    Grid grid_;
    Store& store_;
    Node* nodes_ = nullptr;
    u32 serial_ = 0;
    u64 rank_ = 0;   ///< The bins have only the ranks that follow this one.
    u64 filled_ = 0; ///< A bit for each bin that has anything.
};

} // namespace clew::rules
