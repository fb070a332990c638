// What a frame costs as a game grows in ways that should cost little or nothing. Each pair is one scene at two sizes.

#include "game.h"
#include "sim/view/draw_context.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

/// A tick, and the building of its batch.
void playFrames(benchmark::State& state, World world) {
    Atlas atlas(world.game->content);
    DrawList list;
    while (state.KeepRunning()) {
        if (!step(world, {}).errors.empty()) state.SkipWithError("a script has failed");
        Painter painter(list, atlas, 1280, 720, false);
        draw(world, 1, painter);
    }
    state.counters["quads"] = static_cast<double>(list.quads.size());
}

/// The field grows with their number, so each has as many touches. It begins again before they have spread out.
void touchingThings(benchmark::State& state) {
    const World start = worldOf(fmt::format(R"(
        local side = math.sqrt({0}) * 24
        state.vars.touches = 0
        for _ = 1, {0} do
            things.new("rect", {{ w = 8, h = 8, x = random.number(side), y = random.number(side),
                vx = random.number(-40, 40), vy = random.number(-40, 40),
                touched = function() state.vars.touches += 1 end }})
        end)",
        state.range(0)));
    constexpr int ticks = 60;
    World world = start;
    while (state.KeepRunningBatch(ticks)) {
        world = start;
        for (int i = 0; i < ticks; ++i) step(world, {});
    }
    state.counters["touches_each"] = world.play.memory.get(world.play.state.vars, "touches").asNumber() /
                                     static_cast<double>(state.range(0));
}

/// Beside a small game, which makes garbage as games do.
void sleepingTasks(benchmark::State& state) {
    playFrames(state, worldOf(fmt::format(R"(
        for i = 1, {} do
            task.spawn(function() wait(1e6 + i) end)
        end
        for i = 1, 500 do
            local thing = things.new("rect", {{ w = 8, h = 8, y = random.number(720) }})
            task.spawn(function()
                while true do
                    local way = {{ x = math.sin(time.now + i) * 600 }}
                    thing.x = 640 + way.x
                    wait()
                end
            end)
        end)",
                          state.range(0))));
}

void mapOfSide(benchmark::State& state) {
    const i64 columns = state.range(0);
    const i64 rows = state.range(1);
    std::string cells;
    for (i64 i = 0; i < columns * rows; ++i) cells += i % 3 == 0 ? "1," : "2,";
    cells.pop_back();
    const std::string map = fmt::format(
        R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="tiles.png" width="32" height="16"/></tileset>
        <layer name="ground" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer></map>)",
        columns, rows, cells);
    playFrames(state, worldOf(fmt::format(R"(
        things.new("map", {{ file = "land.tmx" }})
        camera.x, camera.y = {} * 8, {} * 8)",
                                  columns, rows),
                          {{"land.tmx", map}, {"tiles.png", Bitmap(32, 16).png()}}));
}

BENCHMARK(touchingThings)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(sleepingTasks)->Arg(0)->Arg(100'000)->Unit(benchmark::kMicrosecond)->Iterations(20'000);
BENCHMARK(mapOfSide)->Args({82, 47})->Args({4096, 4095})->Unit(benchmark::kMicrosecond)->Iterations(10'000);

} // namespace
} // namespace clew
