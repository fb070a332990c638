// The simulation with no player, so that it builds for any target. It plays a recording and prints the hash.
//
//     clew_replay GAME RECORDING [SAVE]
//
// Half way it saves and loads. With SAVE, it writes that save there.

#include "import/import.h"
#include "kits/all/all.h"
#include "session/recording.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"

using namespace clew;

int main(int argc, char** argv) try {
    if (argc < 3) refuse("usage: clew_replay GAME RECORDING [SAVE]");
    Diagnostics problems;
    const auto game = importGame(GameFiles::inFolder(argv[1]), allKits(), problems);
    if (!game) refuse("{}", problems[0].text());
    Result<Recording> recording = Recording::parse(*Source::fromBytes(argv[2], readFile(argv[2])), game->content);
    if (!recording) refuse("{}", recording.problem().text());

    World world(game, {recording->seed.value_or(0), recording->settings, recording->profile});
    while (world.run.tick < recording->length()) {
        step(world, recording->inputAt(world.run.tick));
        if (world.run.tick != recording->length() / 2) continue;
        const std::string bytes = save(world);
        if (argc > 3) writeFile(argv[3], bytes);
        world = load(game, bytes).world;
    }
    fmt::print("tick {} hash {:016x}\n", world.run.tick, hash(world));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
