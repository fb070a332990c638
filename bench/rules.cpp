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

/// `find` gives the length of its path. The counter is how much longer they are than the shortest.
template <class Find> void timePaths(benchmark::State& state, const Maze& maze, Find find) {
    double found = 0;
    double shortest = 0;
    while (state.KeepRunningBatch(std::ssize(maze.queries) / queryStride + 1)) {
        for (size_t i = 0; i < maze.queries.size(); i += queryStride) {
            found += find(maze.queries[i]);
            shortest += maze.queries[i].length;
        }
    }
    state.counters["length_ratio"] = found / shortest;
}

/// With 1, a patch of dear ground in a wall rules out jumping, which leaves plain A*.
void pathsClew(benchmark::State& state) {
    std::optional<Maze> maze = mazeFor(state);
    if (!maze) return;
    maze->bench.define(Terrain{.id = "bog", .cost = 2});
    if (state.range(0) == 1) maze->paths.level.in(maze->bench).set(maze->bench, {0, 0}, "bog");
    timePaths(state, *maze, [&](const Maze::Query& query) {
        return Maze::lengthOf(query.from, maze->paths.find(maze->bench, query.from, query.to, {}));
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
void pathsLibtcod(benchmark::State& state) {
    std::optional<Maze> maze = mazeFor(state);
    if (!maze) return;
    TCOD_Map* map = mapOf(maze->paths.level.in(maze->bench));
    const auto cost = [](int x, int y, int toX, int toY, void* context) {
        const auto* cells = static_cast<const TCOD_Map*>(context);
        const auto open = [&](int column, int row) { return cells->cells[row * cells->width + column].walkable; };
        return open(toX, toY) && open(x, toY) && open(toX, y) ? 1.0F : 0.0F;
    };
    TCOD_Path* path = TCOD_path_new_using_function(map->width, map->height, cost, map, std::numbers::sqrt2_v<float>);
    timePaths(state, *maze, [&](const Maze::Query& query) {
        TCOD_path_compute(path, query.from.x, query.from.y, query.to.x, query.to.y);
        Cells cells;
        for (Cell cell; TCOD_path_walk(path, &cell.x, &cell.y, false);) cells.push_back(cell);
        return Maze::lengthOf(query.from, cells);
    });
    TCOD_path_delete(path);
    TCOD_map_delete(map);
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

BENCHMARK(pathsClew)->ArgName("costs")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);
BENCHMARK(pathsLibtcod)->Unit(benchmark::kMillisecond);
BENCHMARK(sightClew)->ArgNames({"caves", "radius"})->ArgsProduct({{0, 1}, {8, 40}})->Unit(benchmark::kMicrosecond);
BENCHMARK(sightLibtcod)->ArgNames({"caves", "radius"})->ArgsProduct({{0, 1}, {8, 40}})->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace clew::rules
