// Compiling unit types from MWL, each through a macro and with a reference to another.
#include "import/import.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

void compileUnitTypes(benchmark::State& state) {
    std::string text = "#define ATTACK damage\n[attack]\ndamage={damage}\nrange=melee\n[/attack]\n#enddef\n";
    for (i64 i = 0; i < state.range(0); ++i) {
        text += fmt::format(
            "[unit_type]\nid=unit{0}\nname=_ \"Unit {0}\"\nhitpoints=36\nmovement=5\nadvances_to=unit{1}\n"
            "{{ATTACK 7}}\n[/unit_type]\n",
            i, i / 2);
    }
    const GameFiles files = GameFiles::inMemory({{"units.mwl", text}});
    while (state.KeepRunning()) {
        Diagnostics problems;
        if (!importGame(files, {}, problems, {.needsManifest = false})) state.SkipWithError(problems[0].text().c_str());
    }
}

BENCHMARK(compileUnitTypes)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace clew
