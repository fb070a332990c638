// Paths and sight beside libtcod. The maze is that of the corpus, in the folder that CLEW_SHARED names.

#include "../tests/rules/maze.h"
#include "rules/dungeon/generators.h"

#include <benchmark/benchmark.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

namespace clew::rules {
namespace {

/// libtcod takes minutes over all the queries, so both answer every 200th, which spans their lengths.
constexpr size_t queryStride = 200;

std::optional<Maze> mazeFor(benchmark::State& state) {
    if (const char* shared = std::getenv("CLEW_SHARED")) return Maze(shared);
    state.SkipWithError("CLEW_SHARED is not set");
    return std::nullopt;
}

enum class Ground : u8 {
    Even,        ///< Clew uses jump point search, and libtcod A*.
    EvenByAStar, ///< One dear cell inside a wall makes Clew use A* too.
    Uneven,      ///< Patches of 8 by 8 cells cost 1, 2, 3 or 5 to enter, at random.
};

/// The maze, and what each of its cells costs to enter, with 0 for a wall.
struct Course {
    Maze& maze;
    i32 width = 0;
    std::vector<float> costs;

    Course(Maze& given, Ground ground) : maze(given) {
        constexpr std::array prices = {1, 2, 3, 5};
        constexpr i32 patch = 8;
        for (const int price : prices)
            maze.bench.define(Terrain{.id = fmt::format("cost{}", price), .cost = 1.0 * price});
        Level& level = maze.paths.level.in(maze.bench);
        width = level.grid().width;
        if (ground == Ground::EvenByAStar) level.set(maze.bench, {0, 0}, "cost2");
        for (u32 i = 0; i < level.grid().size(); ++i) {
            const Cell cell = level.grid().cellOf(i);
            const size_t pick = Random(cell.y / patch * width + cell.x / patch).below(prices.size());
            const int price = !level.isPassable(cell) ? 0 : ground == Ground::Uneven ? prices[pick] : 1;
            if (price > 1) level.set(maze.bench, cell, fmt::format("cost{}", price));
            costs.push_back(static_cast<float>(price));
        }
    }

    [[nodiscard]] float at(i32 x, i32 y) const { return costs[y * width + x]; }

    /// `find` gives a query's path. The counter is their mean cost, which must be the same for both libraries.
    template <class Find> void time(benchmark::State& state, Find find) const {
        double total = 0;
        while (state.KeepRunningBatch(std::ssize(maze.queries) / queryStride + 1)) {
            for (size_t i = 0; i < maze.queries.size(); i += queryStride) {
                Cell from = maze.queries[i].from;
                for (const Cell to : find(maze.queries[i]))
                    total += at(to.x, to.y) * Maze::lengthOf(std::exchange(from, to), {to});
            }
        }
        state.counters["cost"] = benchmark::Counter(total, benchmark::Counter::kAvgIterations);
    }
};

void pathsClew(benchmark::State& state, Ground ground) {
    std::optional<Maze> maze = mazeFor(state);
    if (!maze) return;
    Course(*maze, ground).time(state, [&](const Maze::Query& query) {
        return maze->paths.find(maze->bench, query.from, query.to, {});
    });
}

TCOD_Map* mapOf(const Level& level) {
    TCOD_Map* map = TCOD_map_new(level.grid().width, level.grid().height);
    for (u32 i = 0; i < level.grid().size(); ++i) {
        const Cell cell = level.grid().cellOf(i);
        TCOD_map_set_properties(map, cell.x, cell.y, level.isTransparent(cell), level.isPassable(cell));
    }
    return map;
}

/// Its own maps let a path cut corners, so a callback holds it to the corpus's rules.
void pathsLibtcod(benchmark::State& state, Ground ground) {
    std::optional<Maze> maze = mazeFor(state);
    if (!maze) return;
    Course course(*maze, ground);
    const auto cost = [](int x, int y, int toX, int toY, void* context) {
        const auto& cells = *static_cast<const Course*>(context);
        return cells.at(x, toY) > 0 && cells.at(toX, y) > 0 ? cells.at(toX, toY) : 0.0F;
    };
    const auto height = static_cast<int>(course.costs.size()) / course.width;
    TCOD_Path* path = TCOD_path_new_using_function(course.width, height, cost, &course, std::numbers::sqrt2_v<float>);
    course.time(state, [&](const Maze::Query& query) {
        TCOD_path_compute(path, query.from.x, query.from.y, query.to.x, query.to.y);
        Cells cells;
        for (Cell cell; TCOD_path_walk(path, &cell.x, &cell.y, false);) cells.push_back(cell);
        return cells;
    });
    TCOD_path_delete(path);
}

/// An 80 by 50 level of rooms, or with 1 of caves, seen from each of its floors in turn.
struct Sights {
    Workbench bench;
    Held<Level> level;
    Cells eyes;

    explicit Sights(const benchmark::State& state) {
        Random random(1);
        level = Held<Level>::make(bench,
            state.range(0) == 0 ? generateDungeon(bench, {80, 50}, random) : generateCave(bench, {80, 50}, random));
        eyes = level.in(bench).find(bench, "floor");
    }
};

void sightClew(benchmark::State& state) {
    Sights sights(state);
    FieldOfView view = FieldOfView::make(sights.bench, sights.level);
    while (state.KeepRunningBatch(std::ssize(sights.eyes))) {
        for (const Cell eye : sights.eyes) view.update(sights.bench, eye, static_cast<double>(state.range(1)), {});
    }
}

/// By recursive shadowcasting, which gives neither light nor memory.
void sightLibtcod(benchmark::State& state) {
    Sights sights(state);
    TCOD_Map* map = mapOf(sights.level.in(sights.bench));
    while (state.KeepRunningBatch(std::ssize(sights.eyes))) {
        for (const Cell eye : sights.eyes)
            TCOD_map_compute_fov(map, eye.x, eye.y, static_cast<int>(state.range(1)), true, FOV_SHADOW);
    }
    TCOD_map_delete(map);
}

BENCHMARK_CAPTURE(pathsClew, even, Ground::Even)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pathsClew, evenByAStar, Ground::EvenByAStar)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pathsLibtcod, even, Ground::Even)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pathsClew, uneven, Ground::Uneven)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pathsLibtcod, uneven, Ground::Uneven)->Unit(benchmark::kMillisecond);
BENCHMARK(sightClew)->ArgNames({"caves", "radius"})->ArgsProduct({{0, 1}, {8, 40}})->Unit(benchmark::kMicrosecond);
BENCHMARK(sightLibtcod)->ArgNames({"caves", "radius"})->ArgsProduct({{0, 1}, {8, 40}})->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace clew::rules
