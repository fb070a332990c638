// Making one of the roguelite's levels and searching it, as the game does, by the level's number.
#include "import/import.h"
#include "kits/all/all.h"
#include "sim/world.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

void generateAndCheck(benchmark::State& state) {
    const GameFiles folder = GameFiles::inFolder(CLEW_HOME "/examples/roguelite");
    std::map<std::string, std::string, std::less<>> files;
    for (const std::string& path : folder.paths) files[path] = folder.read(path);
    files["main.luau"] = fmt::format(R"(
        local levels = require("./level")
        while true do
            local scope = Scope.new()
            scope:spawn(levels.build, `seed {{time.tick}}`, {})
            scope:close()
            wait()
        end)",
        state.range(0));
    Diagnostics problems;
    const auto game = importGame(GameFiles::inMemory(std::move(files)), allKits(), problems);
    if (!game) return state.SkipWithError(problems[0].text().c_str());
    World world(game, {});
    while (state.KeepRunning()) {
        if (const Requests requests = step(world, {}); !requests.errors.empty())
            state.SkipWithError(requests.errors[0].text().c_str());
    }
}

BENCHMARK(generateAndCheck)->Arg(1)->Arg(5)->Arg(12)->Iterations(100)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace clew
