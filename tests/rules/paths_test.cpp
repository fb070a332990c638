// Recordings and saves depend on which of several equal paths is chosen.

#include "rules/dungeon/pathfinder.h"
#include "rules/grid/search.h"
#include "rules/workbench.h"

#include <gtest/gtest.h>
#include <numbers>

namespace clew::rules {
namespace {

Cells byPlainAStar(Workbench& bench, const Pathfinder& finder, Cell from, Cell to, const Cells& blocked) {
    const Level& level = finder.level.in(bench);
    const Grid& grid = level.grid();
    const Level::ByCode<double> costs = level.costs(true);
    const double diagonal = std::max(finder.moves.diagonalCost, 1 + 1e-6);
    const auto estimate = [&](Cell cell) -> double {
        if (!grid.isSquare() || !finder.moves.diagonal) return grid.distance(cell, to, false);
        const i32 across = std::abs(cell.x - to.x);
        const i32 down = std::abs(cell.y - to.y);
        return std::max(across, down) + std::min(across, down) * (diagonal - 1);
    };
    Search search(bench, grid);
    search.offer(from, from, 0);
    while (const std::optional<Cell> at = search.next()) {
        if (*at == to) return level.isPassable(to) ? search.pathTo(to) : Cells();
        if (*at != from && std::ranges::count(blocked, *at) > 0) continue;
        for (const Cell next : finder.exits(bench, *at, {})) {
            const bool isSlanted = grid.isSquare() && next.x != at->x && next.y != at->y;
            search.offer(
                next, *at, search.cost(*at) + costs[level.codeAt(next)] * (isSlanted ? diagonal : 1), estimate(next));
        }
    }
    return {};
}

TEST(Paths, OnUnevenGroundAreTheVeryOnesOfPlainAStar) {
    constexpr std::array prices = {2.0, 3.0, 5.0, 1.1, 1.000001, 1 + 1e-10, std::numbers::sqrt2, 1000.0};
    constexpr std::array shapes = {
        GridShape::Square, GridShape::Square, GridShape::Square, GridShape::Hex, GridShape::HexRows};
    constexpr std::array diagonals = {1.0, 1.0, std::numbers::sqrt2, 1.5, 2.0};
    size_t found = 0;
    for (u64 seed = 0; seed < 300; ++seed) {
        Random random(seed);
        Workbench bench;
        for (size_t i = 0; i < prices.size(); ++i) bench.define(Terrain{.id = std::to_string(i), .cost = prices[i]});
        Level level = Level::make(
            bench, random.integer(20, 90), random.integer(20, 90), {shapes[random.below(shapes.size())], "floor"});
        const Grid grid = level.grid();
        const auto anywhere = [&] { return grid.cellOf(random.below(grid.size())); };
        const u32 kinds = 1 + random.below(prices.size());
        const i64 patch = random.integer(1, 9);
        const double walls = random.number(0, 0.4);
        for (i64 left = random.integer(1, grid.size() / patch / patch * 2); left > 0; --left) {
            const Cell corner = anywhere();
            const std::string id = random.number() < walls ? "wall" : std::to_string(random.below(kinds));
            for (i32 i = 0; i < patch * patch; ++i) {
                const Cell cell{static_cast<i32>(corner.x + i % patch), static_cast<i32>(corner.y + i / patch)};
                if (grid.holds(cell)) level.set(bench, cell, id);
            }
        }
        level.set(bench, {0, 0}, "0");
        const Pathfinder finder{Held<Level>::make(bench, level),
            {random.below(4) > 0, random.below(3) == 0, diagonals[random.below(diagonals.size())]}};
        for (int i = 0; i < 8; ++i) {
            Cells blocked(random.below(30));
            std::ranges::generate(blocked, anywhere);
            const Cell from = anywhere();
            const Cell to = anywhere();
            const Cells path = finder.find(bench, from, to, blocked);
            ASSERT_TRUE(path == byPlainAStar(bench, finder, from, to, blocked)) << seed << " " << i;
            found += path.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(found, 1200U);
}

} // namespace
} // namespace clew::rules
