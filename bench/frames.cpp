// Plays a game in a window, one tick to a frame, and prints the median milliseconds of a frame's phases.
//
//     frames GAME FRAMES [ARGUMENTS...]
//
// Its line has: simulating and building the batch, the whole frame, the draw calls, the quads, and then whatever the
// game has printed. The main script gets the arguments.

#include "desktop/system_window.h"
#include "import/import.h"
#include "player/player.h"

#include <chrono>

using namespace clew;

namespace {

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) raise("usage: frames GAME FRAMES [ARGUMENTS...]");
    static std::string printed;
    Diagnostics problems;
    const auto game = importGame(GameFiles::inFolder(argv[1]), {}, problems,
        {.game = {.limitsWork = false, .arguments = {argv + 2, argv + argc}, .print = [](std::string_view line) {
                      printed += line;
                  }}});
    if (!game) raise("{}", problems[0].text());

    Console console;
    RunningServices services;
    SystemWindow window(game->content.manifest, {});
    Player player(game, {}, window, services, console);
    std::vector<double> building;
    std::vector<double> whole;
    for (int frame = std::stoi(argv[2]); frame >= 0; --frame) {
        const auto began = std::chrono::steady_clock::now();
        player.tick();
        player.show();
        whole.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
        building.push_back(player.meter.lastFrame()[Meter::Simulate] + player.meter.lastFrame()[Meter::Build]);
    }
    const DrawList& list = player.view->list;
    fmt::print(
        "{:.3f} {:.3f} {} {} {}\n", median(building), median(whole), list.batches.size(), list.quads.size(), printed);
    return console.status();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return Fault;
}
