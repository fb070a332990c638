// Plays ten minutes of each example under the debugger, by its demo's input round and round, and prints a row of
// figures.
//
// The columns: the time that play takes with a breakpoint that is never met, over that with no debugger, as the median
// of five interleaved rounds; the median and the worst of 200 steps back from all over the run; a search back through
// all of it for that breakpoint, and for a change to a variable that has none; and the memory of the run's copies. Then
// the first of those for a script that keeps the processor busy, with the breakpoint inside its loop.

#include "debug/debugger.h"
#include "import/import.h"
#include "kits/all/all.h"
#include "session/session.h"

using namespace clew;
using debug::Debugger;

namespace {

constexpr i64 tenMinutes = i64{600} * ticksPerSecond;
constexpr const char* neverRun = "\nlocal function _never()\n    print('met')\nend\n";

template <class Work> double secondsOf(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// A game with one more function at the start of its main script, which is never called.
std::shared_ptr<const Game> gameIn(const Path& folder, const std::string& script = "") {
    GameFiles files = GameFiles::inFolder(folder);
    files.read = [read = files.read, script](std::string_view path) {
        return path != "main.luau" ? read(path) : script.empty() ? neverRun + read(path) : script;
    };
    Diagnostics problems;
    std::shared_ptr<const Game> game = importGame(files, allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    return game;
}

double play(const std::shared_ptr<const Game>& game, const Recording& demo, i64 ticks, Debugger* debugger) {
    Session::Options options{.seed = demo.seed.value_or(0)};
    if (debugger) {
        debugger->stopOnErrors(false);
        debugger->breakpoints().bindTo(game);
        if (debugger->breakpoints().set("main.luau", {{3}})[0].boundLine != 3) raise("the breakpoint was not set");
        options.step = [debugger](World& world, const Input& input) { return debugger->step(world, input); };
    }
    Session session(game, options);
    return secondsOf([&] {
        for (i64 tick = 0; tick < ticks; ++tick) session.advance(demo.inputAt(tick % std::max<i64>(demo.length(), 1)));
    });
}

double slowingOf(const std::shared_ptr<const Game>& game, const Recording& demo, i64 ticks) {
    std::vector<double> ratios;
    for (int round = 0; round < 5; ++round) {
        Debugger debugger;
        const double plain = play(game, demo, ticks, nullptr);
        ratios.push_back(play(game, demo, ticks, &debugger) / plain);
    }
    return medianOf(ratios);
}

void settle(Debugger& debugger) {
    while (debugger.isSearching()) debugger.work();
}

double searchBack(Debugger& debugger) {
    const double seconds = secondsOf([&] {
        debugger.resume(Debugger::Direction::Backward);
        settle(debugger);
    });
    if (debugger.stop()->moment.tick > 0) raise("the search stopped early");
    return seconds;
}

void measure(const Path& folder) {
    const std::shared_ptr<const Game> game = gameIn(folder);
    const Recording demo = *Recording::read("demo", readFile(folder / "tests/demo.input"), game->content);
    const double slowing = slowingOf(game, demo, 3600);
    Debugger debugger;
    play(game, demo, tenMinutes, &debugger);

    std::vector<double> steps;
    const auto stepBack = [&] {
        debugger.stride(
            debug::Stride::Sort::Over, debug::runningTaskOf(*debugger.snapshot()), Debugger::Direction::Backward);
        settle(debugger);
    };
    for (i64 part = 1; part <= 20; ++part) {
        // A game may run no script for minutes, and the way to the last that did is a search.
        debugger.goTo(part * tenMinutes / 20 - 1);
        stepBack();
        for (int i = 0; i < 10; ++i) steps.push_back(1000 * secondsOf(stepBack));
    }

    debugger.goTo(tenMinutes);
    const double byLine = searchBack(debugger);
    debugger.goTo(tenMinutes);
    debugger.setWatches({debugger.makeWatch(*debug::itemNamed(debugger.snapshot(), {}, "state.vars.neverSet"))});
    const double byData = searchBack(debugger);
    fmt::print("{:11} {:8.2f} {:8.1f} {:8.1f} {:8.2f} {:8.2f} {:8}\n", folder.filename().string(), slowing,
        medianOf(steps), std::ranges::max(steps), byLine, byData, debugger.timeline().bytes() >> 20);
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv) try {
    std::vector<Path> folders(argv + 1, argv + argc);
    for (const auto& entry : std::filesystem::directory_iterator(CLEW_HOME "/examples")) {
        if (argc == 1 && exists(entry.path() / "tests/demo.input") && exists(entry.path() / "main.luau"))
            folders.emplace_back(entry.path());
    }
    std::ranges::sort(folders);
    fmt::print("                play step, ms    worst  line, s  data, s      MiB\n");
    for (const Path& folder : folders) measure(folder);
    const std::string busy =
        "local function move(each) each.x += each.speed\nif each.x < 0 then\nprint('met') end end\n"
        "local all = {} for i = 1, 20000 do all[i] = { x = i, speed = i % 7 } end\n"
        "while true do for _, each in all do move(each) end wait() end";
    fmt::print("{:11} {:8.2f}\n", "a busy loop", slowingOf(gameIn(CLEW_HOME "/share/templates/blank", busy), {}, 3600));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
