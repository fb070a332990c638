#pragma once

// What can be seen from a cell. Of two transparent cells, each sees the other or neither does.

#include "rules/dungeon/level.h"

#include <algorithm>

namespace clew::rules {

/// How far sight goes. A distance counts as the whole number that it is nearest to.
class Reach {
public:
    explicit Reach(std::optional<double> radius) : edge_(radius.value_or(2 * Grid::sideLimit) + 0.5) {
        if (edge_ < 0.5) raise("a radius cannot be negative");
    }
    [[nodiscard]] i32 steps() const { return static_cast<i32>(std::ceil(maths::min(edge_, 2 * Grid::sideLimit))) - 1; }
    [[nodiscard]] double edge() const { return edge_; }
    [[nodiscard]] bool covers(const Grid& grid, Cell from, Cell to) const {
        return squaredGap(grid, from, to) < edge_ * edge_;
    }
    static double squaredGap(const Grid& grid, Cell a, Cell b) {
        const double across = grid.isSquare() ? a.x - b.x : grid.distance(a, b, true);
        const double down = grid.isSquare() ? a.y - b.y : 0;
        return across * across + down * down;
    }

private:
    double edge_;
};

namespace sight {

struct Slope {
    i32 rise;
    i32 run;
};

/// One row of a wedge of light, `depth` steps out from the eye.
struct Wedge {
    i32 depth;
    Slope first;
    Slope last;
};

constexpr i32 floorOf(i32 top, i32 bottom) { return top / bottom - (top % bottom < 0); }

/// Shadowcasting over a quarter of the plane. A wall shows when light touches it, and a floor when light reaches its
/// centre, which is what makes it symmetric. `out` is the direction, and slopes are exact fractions.
template <class Visit>
void castQuarter(Caller& caller, const Level& level, const Level::ByCode<bool>& opaque, Cell eye, Cell out, Reach reach,
    std::vector<Wedge>& wedges, Visit& visit) {
    const Grid& grid = level.grid();
    const u8* codes = level.codes();
    const Cell side{out.y * out.y, out.x * out.x};
    const i32 room = out.x + out.y < 0 ? -out.x * eye.x - out.y * eye.y
                                       : out.x * (grid.width - 1 - eye.x) + out.y * (grid.height - 1 - eye.y);
    const i32 deepest = std::min(room, reach.steps());
    const i32 lowest = -(side.x * eye.x + side.y * eye.y);
    const i32 highest = lowest + side.x * grid.width + side.y * grid.height - 1;
    const double limit = reach.edge() * reach.edge();
    u64 work = 0;
    for (wedges.assign(1, {1, {-1, 1}, {1, 1}}); !wedges.empty();) {
        auto [depth, first, last] = wedges.back();
        wedges.pop_back();
        if (depth > deepest) continue;
        const i32 begin = std::max(floorOf(2 * depth * first.rise + first.run, 2 * first.run), lowest);
        const i32 end = std::min(-floorOf(last.run - 2 * depth * last.rise, 2 * last.run), highest);
        bool lit = false;
        for (i32 column = begin; column <= end; ++column, ++work) {
            const Cell cell{eye.x + out.x * depth + side.x * column, eye.y + out.y * depth + side.y * column};
            const u32 index = grid.indexOf(cell);
            const bool isWall = opaque[codes[index]];
            const double squared = depth * depth + column * column;
            if (squared < limit &&
                (isWall || (column * first.run >= depth * first.rise && column * last.run <= depth * last.rise)))
                visit(index, squared);
            const Slope edge{2 * column - 1, 2 * depth};
            if (isWall && lit) wedges.push_back({depth + 1, first, edge});
            if (!isWall && !lit && column > begin) first = edge;
            lit = !isWall;
        }
        if (lit) wedges.push_back({depth + 1, first, last});
    }
    caller.spend(work);
}

/// Among hexes a cell shows when the line to it is clear, leaning one way or the other.
template <class Visit> void traceHexes(Caller& caller, const Level& level, Cell eye, Reach reach, Visit& visit) {
    const Grid& grid = level.grid();
    const i32 steps = reach.steps();
    const auto blocks = [&](Cell cell) {
        caller.spend(2);
        return !level.isTransparent(cell);
    };
    for (i32 y = std::max(eye.y - steps, 0); y <= std::min(eye.y + steps, grid.height - 1); ++y) {
        caller.spend(std::min(2 * steps + 1, grid.width));
        for (i32 x = std::max(eye.x - steps, 0); x <= std::min(eye.x + steps, grid.width - 1); ++x) {
            if (reach.covers(grid, eye, {x, y}) && grid.clearLean(eye, {x, y}, blocks))
                visit(grid.indexOf({x, y}), Reach::squaredGap(grid, eye, {x, y}));
        }
    }
}

} // namespace sight

/// Calls `visit(index, squaredDistance)` for each cell in sight, walls too; for some of them, more than once.
template <class Visit> void castSight(Caller& caller, const Level& level, Cell eye, Reach reach, Visit visit) {
    visit(level.grid().checked(eye), 0.0);
    if (!level.grid().isSquare()) return sight::traceHexes(caller, level, eye, reach, visit);
    const Level::ByCode<bool> opaque = level.opaque();
    std::vector<sight::Wedge> wedges;
    wedges.reserve(32);
    for (const Cell out : {Cell{0, -1}, {1, 0}, {0, 1}, {-1, 0}})
        sight::castQuarter(caller, level, opaque, eye, out, reach, wedges, visit);
}

} // namespace clew::rules
