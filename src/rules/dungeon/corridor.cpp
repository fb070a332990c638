// Rules:
//
// - A Corridor must hold every cell of every path that is, or is nearly, the cheapest. The exact search then closes
// those
//   cells in the same order as it would have with no corridor, and so chooses the same path. Holding more does no harm.
// - What it counts as work depends on nothing but its arguments.
// - Which way a comparison of costs will go cannot be foreseen, so the inner loops do not branch on one. They write an
//   item in any case, and count it only if it is wanted.

#include "rules/dungeon/corridor.h"

#include <limits>

namespace clew::rules {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

/// A* that takes in waves all the cells whose promise is about the same. It takes a cell again if a cheaper way to it
/// turns up. It does not prefer straight paths, since such near ties would have to be sorted.
class RoughSearch {
public:
    RoughSearch(Caller& caller, const Walker& walker, Cell from, Cell to)
        : caller_(caller), walker_(walker), grid_(walker.grid), from_(from), to_(to) {
        for (const u32 index : std::span(store_.touched.data(), std::exchange(store_.touchedCount, 0))) {
            store_.costs[index] = unreached;
            store_.marks[index] = 0;
        }
        for (std::vector<Spot>& bin : store_.bins) bin.clear();
        if (store_.costs.size() < grid_.size()) {
            store_.costs.resize(grid_.size(), unreached);
            store_.marks.resize(grid_.size());
        }
        for (size_t code = 0; code < straight_.size(); ++code) {
            straight_[code] = walker.costs[code] > 0 ? walker.costs[code] : unreached;
            slanted_[code] = walker.moves.diagonal ? straight_[code] * walker.moves.diagonalCost : unreached;
        }
        const double longestStep = std::ranges::max(walker.costs) * walker.moves.diagonalCost + 2;
        binsPerCost_ = maths::min(2, (binCount - 2) / longestStep);
    }

    /// Finds what it costs to get to each cell that may be on the way. False if it gave up.
    bool spread(size_t allowance) {
        const double& best = costAt(to_);
        costAt(from_) = 0;
        rank_ = static_cast<i64>(walker_.estimate(from_, to_, walker_.moves.diagonalCost) * binsPerCost_);
        file(std::array{spotOf(from_)});
        for (size_t effort = 0; waiting_ > 0 && static_cast<double>(rank_) <= best * (1 + margin) * binsPerCost_;
            ++rank_) {
            const size_t most = 8 * (2 * store_.touchedCount + allowance);
            const size_t before = effort++;
            for (std::vector<Spot>& bin = store_.bins[rank_ % binCount]; !bin.empty() && effort <= most;)
                effort += 8 * takeWave(bin);
            if (effort > most) return false;
            caller_.spend(1 + (effort - before) / 2);
        }
        return true;
    }

    /// Marks the cells from which a step, and then others, lead to the goal with nothing lost.
    const u8* markBack() {
        if (costAt(to_) == unreached) return store_.marks.data();
        const double slack = costAt(to_) * margin;
        Cells left;
        const auto hold = [&](Cell cell) {
            u8& marks = store_.marks[grid_.indexOf(cell)];
            if ((std::exchange(marks, marks | Corridor::heldBit) & Corridor::heldBit) == 0) left.push_back(cell);
        };
        for (hold(to_); !left.empty(); caller_.spend(4)) {
            const Cell at = left.back();
            left.pop_back();
            walker_.eachStep(at, [&](Cell before, bool isSlanted) {
                if (costAt(before) + stepTo(at, isSlanted) <= costAt(at) + slack) hold(before);
            });
        }
        return store_.marks.data();
    }

private:
    /// A share of a cost that is only rounding.
    static constexpr double noise = 1e-13;
    /// The share by which a path may be dearer and still count: that noise at every step of the longest path there can
    /// be, and the little that the exact search adds to a diagonal step.
    static constexpr double margin = 4e-6;
    static constexpr u64 binCount = 256;
    static constexpr u8 touchedBit = 1;
    static constexpr u8 waitingBit = 2;

    /// A cell, with its y in the upper half.
    using Spot = u32;
    static Spot spotOf(Cell cell) { return static_cast<Spot>(cell.y * 65536 + cell.x); }
    static Cell cellOf(Spot spot) { return {static_cast<i32>(spot % 65536), static_cast<i32>(spot / 65536)}; }

    /// Only what a search has touched is cleared, so a short one is quick on any grid.
    struct Store {
        std::vector<double> costs;
        std::vector<u8> marks;
        std::vector<u32> touched;
        size_t touchedCount = 0;
        /// By the rank of their promise, modulo their number. No step gains more ranks than there are.
        std::array<std::vector<Spot>, binCount> bins;
        std::vector<Spot> improved;
    };
    static Store& threadStore() {
        thread_local Store store;
        return store;
    }

    [[nodiscard]] double& costAt(Cell cell) const { return store_.costs[grid_.indexOf(cell)]; }
    [[nodiscard]] double stepTo(Cell cell, bool isSlanted) const {
        return (isSlanted ? slanted_ : straight_)[walker_.codes[grid_.indexOf(cell)]];
    }

    /// Gives how many cells it took.
    size_t takeWave(std::vector<Spot>& bin) {
        const Grid grid = grid_;
        u8* const marks = store_.marks.data();
        Spot* const wave = bin.data();
        size_t count = 0;
        for (const Spot spot : std::span(bin)) {
            wave[count] = spot;
            count += (std::exchange(marks[grid.indexOf(cellOf(spot))], touchedBit) & waitingBit) / waitingBit;
        }
        if (store_.improved.size() < 8 * count) store_.improved.resize(16 * count);
        Spot* end = store_.improved.data();
        for (const Spot spot : std::span(wave, count)) end = stepFrom(spot, end);
        waiting_ -= bin.size();
        bin.clear();
        file({store_.improved.data(), end});
        return count;
    }

    /// Lists from `end` the cells to which this gives a cheaper way, and gives the list's new end.
    Spot* stepFrom(Spot spot, Spot* end) const {
        const Cell at = cellOf(spot);
        if (walker_.isBlocked(at) && at != from_) return end;
        double* const costs = &costAt(at);
        const double sum = *costs;
        const double bar = sum * (1 + noise);
        const auto step = [&](i32 dx, i32 dy, double price, i64 width) {
            double& known = costs[dy * width + dx];
            *end = spot + spotOf({dx, dy});
            end += bar + price < known ? 1 : 0;
            known = std::min(known, sum + price);
        };
        const i64 width = grid_.width;
        if (!grid_.isSquare() || grid_.isBorder(at)) {
            walker_.eachStep(
                at, [&](Cell to, bool isSlanted) { step(to.x - at.x, to.y - at.y, stepTo(to, isSlanted), width); });
            return end;
        }
        const u8* const codes = walker_.codes + grid_.indexOf(at);
        const double north = straight_[codes[-width]];
        const double west = straight_[codes[-1]];
        const double east = straight_[codes[1]];
        const double south = straight_[codes[width]];
        step(0, -1, north, width);
        step(-1, 0, west, width);
        step(1, 0, east, width);
        step(0, 1, south, width);
        const bool isClear = north + west + east + south < unreached || walker_.moves.cutCorners;
        const auto corner = [&](i32 dx, i32 dy, double beside) {
            if (isClear || beside < unreached) step(dx, dy, slanted_[codes[dy * width + dx]], width);
        };
        corner(-1, -1, north + west);
        corner(1, -1, north + east);
        corner(-1, 1, south + west);
        corner(1, 1, south + east);
        return end;
    }

    void file(std::span<const Spot> spots) {
        if (store_.touched.size() <= store_.touchedCount + spots.size())
            store_.touched.resize(2 * (store_.touchedCount + spots.size()));
        const Grid grid = grid_;
        const Cell goal = to_;
        const i64 least = rank_;
        const double binsPerCost = binsPerCost_;
        const double* const costs = store_.costs.data();
        u8* const marks = store_.marks.data();
        u32* touched = &store_.touched[store_.touchedCount];
        for (const Spot spot : spots) {
            const u32 index = grid.indexOf(cellOf(spot));
            *touched = index;
            touched += ~std::exchange(marks[index], touchedBit | waitingBit) & touchedBit;
            const double promise = costs[index] + walker_.estimate(cellOf(spot), goal, walker_.moves.diagonalCost);
            const u64 rank = std::max(static_cast<i64>(promise * binsPerCost), least);
            store_.bins[rank % binCount].push_back(spot);
        }
        store_.touchedCount = touched - store_.touched.data();
        waiting_ += spots.size();
    }

    Caller& caller_;
    const Walker& walker_;
    Grid grid_;
    Cell from_;
    Cell to_;
    Store& store_ = threadStore();
    /// Of a step onto each kind of cell.
    Level::ByCode<double> straight_{};
    Level::ByCode<double> slanted_{};
    double binsPerCost_ = 1;
    i64 rank_ = 0;
    size_t waiting_ = 0;
};

} // namespace

Corridor::Corridor(Caller& caller, const Walker& walker, Cell from, Cell to, size_t allowance) : grid_(walker.grid) {
    RoughSearch search(caller, walker, from, to);
    if (search.spread(allowance)) marks_ = search.markBack();
}

} // namespace clew::rules
