// Copying, saving and loading a World. At scale 1 it has 10,000 things and a script heap of 1 MiB. A lively
// one also has a tween and a handler on each thing, which are native objects and so are copied one by one.

#include "game.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

World busyWorld(benchmark::State& state) {
    World world = worldOf(fmt::format(R"(
        for i = 1, {0} * 10000 do
            local thing = things.new("sprite", {{ x = random.number(1280), y = random.number(720), vx = random.number(-9, 9) }})
            if {1} then
                thing:tween({{ alpha = 0 }}, 60)
                thing.destroyed:connect(function() print(i) end)
            end
        end
        units = {{}}
        for i = 1, {0} * 6500 do
            units[i] = {{ name = `unit {{i}}`, health = random.integer(100), speed = random.number(), next = units[i - 1] }}
        end)",
        state.range(0), state.range(1) == 1));
    state.counters["heap_MiB"] = world.play.memory.heap.size() / 1048576.0;
    state.counters["world_MiB"] = static_cast<double>(world.bytes()) / 1048576.0;
    return world;
}

void copyWorld(benchmark::State& state) {
    const World world = busyWorld(state);
    World copy = world;
    while (state.KeepRunning()) benchmark::DoNotOptimize(copy = world);
}

void memcpyOfItsBytes(benchmark::State& state) {
    const std::string from(busyWorld(state).bytes(), 'x');
    std::string to = from;
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), from.size()));
        benchmark::ClobberMemory();
    }
}

void saveWorld(benchmark::State& state) {
    const World world = busyWorld(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(save(world));
}

void loadWorld(benchmark::State& state) {
    const World world = busyWorld(state);
    const std::string bytes = save(world);
    if (hash(load(world.game, bytes).world) != hash(world)) state.SkipWithError("the loaded World differs");
    while (state.KeepRunning()) benchmark::DoNotOptimize(load(world.game, bytes));
}

void eachWorld(benchmark::internal::Benchmark* added) {
    added->ArgNames({"scale", "lively"})->Args({1, 0})->Args({1, 1})->Args({10, 0})->Unit(benchmark::kMillisecond);
}

BENCHMARK(copyWorld)->Apply(eachWorld);
BENCHMARK(memcpyOfItsBytes)->Apply(eachWorld);
BENCHMARK(saveWorld)->Apply(eachWorld);
BENCHMARK(loadWorld)->Apply(eachWorld);

} // namespace
} // namespace clew
