// Plays one example with no window, and prints a row of figures.
//
//     examples GAME [MINUTES]
//
// Its demo, with every frame's batch built, gives the ticks, the collector's pauses and the allocations. A time is the
// least of three plays, tick by tick, which leaves out the machine's own interruptions. Then the demo's input is played
// round and round for that many minutes of the game's time, or 60.
//
// The columns: the first tick, the median tick, the worst other tick and the longest pause, in milliseconds; the median
// of a frame's allocations; and the most memory in use in each half of the long play, in MiB.

#include "import/import.h"
#include "kits/all/all.h"
#include "luawe/vm/trace.h"
#include "session/session.h"
#include "sim/view/draw_context.h"

#include <chrono>
#include <malloc.h>

using namespace clew;

namespace {

u64 allocations = 0;

template <class Work> double millisecondsOf(const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

void keepLeast(std::vector<double>& times, size_t position, double time) {
    if (position == times.size()) times.push_back(time);
    times[position] = std::min(times[position], time);
}

void playDemo(const std::shared_ptr<const Game>& game, const Recording& demo) {
    std::vector<double> ticks;
    std::vector<double> pauses{0};
    std::vector<u64> counts;
    for (int round = 0; round < 3; ++round) {
        game->program.tiers = {}; // So that each play pays for compiling.
        luawe::Trace trace(game->program.code.size());
        size_t paused = 1;
        trace.collect = [&](const auto& share) { keepLeast(pauses, paused++, millisecondsOf(share)); };
        World world(game, {*demo.seed, demo.settings, demo.profile});
        Atlas atlas(game->content);
        DrawList list;
        counts.clear();
        for (i64 tick = 0; tick < demo.length(); ++tick) {
            const Input input = demo.inputAt(tick);
            const u64 before = allocations;
            const double time = millisecondsOf([&] { step(world, input, &trace); });
            Painter painter(list, atlas, game->content.manifest.width, game->content.manifest.height, true);
            draw(world, 1, painter);
            const u64 count = allocations - before;
            counts.push_back(count);
            keepLeast(ticks, tick, time);
        }
    }
    const double first = std::exchange(ticks[0], 0);
    std::ranges::sort(ticks);
    std::ranges::sort(counts);
    fmt::print("{:9.2f} {:9.3f} {:9.2f} {:9.2f} {:9}", first, ticks[ticks.size() / 2], ticks.back(),
        std::ranges::max(pauses), counts[counts.size() / 2]);
}

/// Prints the most that was allocated in the first half of the time, and in the second.
void playLong(const std::shared_ptr<const Game>& game, const Recording& demo, i64 minutes) {
    World world(game, {*demo.seed, demo.settings, demo.profile});
    const i64 round = std::max<i64>(demo.length(), 1);
    for (int half = 0; half < 2; ++half) {
        size_t most = 0;
        for (i64 tick = 0; tick < minutes * 30 * ticksPerSecond; ++tick) {
            step(world, demo.inputAt(world.run.tick % round));
            if (tick % ticksPerSecond == 0) most = std::max(most, mallinfo2().uordblks + mallinfo2().hblkhd);
        }
        fmt::print(" {:9.2f}", static_cast<double>(most) / (1 << 20));
    }
}

} // namespace

void* operator new(size_t size) {
    ++allocations;
    return std::malloc(size);
}
void* operator new(size_t size, std::align_val_t alignment) {
    ++allocations;
    return memalign(static_cast<size_t>(alignment), size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) raise("usage: examples GAME [MINUTES]");
    Diagnostics problems;
    const auto game = importGame(GameFiles::inFolder(argv[1]), allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    Result<Recording> demo = Recording::parse({"demo", readFile(Path(argv[1]) / "tests/demo.input")}, game->content);
    if (!demo) raise("{}", demo.problem().text());
    demo->seed = demo->seed.value_or(0);
    playDemo(game, *demo);
    playLong(game, *demo, argc == 3 ? std::stoi(argv[2]) : 60);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
