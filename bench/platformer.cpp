// Making one of the roguelite's levels and searching it, as the game does over several ticks, by the level's number.
#include "import/import.h"
#include "kits/all/all.h"
#include "sim/world.h"

#include <benchmark/benchmark.h>

#include <ctime>

namespace clew {
namespace {

void generateAndCheck(benchmark::State& state) {
    const GameFiles folder = GameFiles::inFolder(CLEW_HOME "/examples/roguelite");
    std::map<std::string, std::string, std::less<>> files;
    for (const std::string& path : folder.paths) files[path] = folder.read(path);
    files["main.luau"] = fmt::format(R"(
        local levels = require("./level")
        for seed = 0, math.huge do
            local scope = Scope.new()
            scope:spawn(levels.build, `seed {{seed}}`, {}):wait()
            scope:close()
            state.place = tostring(seed)
            wait()
        end)",
        state.range(0));
    Diagnostics problems;
    const auto game = importGame(GameFiles::inMemory(std::move(files)), allKits(), problems);
    if (!game) return state.SkipWithError(problems[0].text().c_str());
    World world(game, {});
    std::clock_t slowest = 0;
    i64 longest = 0;
    while (state.KeepRunning()) {
        const i64 first = world.run.tick;
        for (const std::string last = world.play.state.place; world.play.state.place == last;) {
            const std::clock_t began = std::clock();
            if (const Requests requests = step(world, {}); !requests.errors.empty())
                return state.SkipWithError(requests.errors[0].text().c_str());
            slowest = std::max(slowest, std::clock() - began);
        }
        longest = std::max(longest, world.run.tick - first);
    }
    state.counters["ticks"] = benchmark::Counter(
        static_cast<double>(world.run.tick), benchmark::Counter::kAvgIterations);
    state.counters["most_ticks"] = static_cast<double>(longest);
    state.counters["slowest_tick_ms"] = 1000.0 * static_cast<double>(slowest) / CLOCKS_PER_SEC;
}

BENCHMARK(generateAndCheck)->Arg(1)->Arg(5)->Arg(12)->Iterations(500)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace clew
