// The reader of a save's two parts, past the checksum and the compression that would stop a fuzzer.
//
//     fuzz_save CORPUS      writes its own first seeds into CORPUS

#include "import/import.h"
#include "kits/all/all.h"
#include "sim/saves/exact.h"
#include "sim/saves/named.h"
#include "sim/tick.h"

#include "../support/every_value.h"

using namespace clew;

namespace {

const World& seedWorld() {
    static const World world = [] {
        Diagnostics problems;
        const GameFiles files = GameFiles::inMemory({{"main.luau", testing::everyValue},
            {"game.mwl", "[game]\nid=fuzz\nkit=level\nworkLimit=20000\nmemoryLimit=16\n[/game]"}});
        World made(importGame(files, allKits(), problems), {});
        while (made.run.tick < 20) step(made, {});
        return made;
    }();
    return world;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const Path corpus = (*argv)[*argc - 1];
    if (!is_directory(corpus)) return 0;
    Diagnostics warnings;
    writeFile(corpus / "exact", "e" + packWorld(seedWorld()));
    writeFile(corpus / "named", "n" + captureNamed(seedWorld(), warnings));
    writeFile(corpus / "whole", save(seedWorld()));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    const std::string_view bytes(data, size);
    const std::shared_ptr<const Game>& game = seedWorld().game;
    static Atlas atlas(game->content);
    World world;
    const auto read = [&] {
        if (bytes.starts_with('e')) {
            world = unpackWorld(game, bytes.substr(1));
        } else if (bytes.starts_with('n')) {
            world = seedWorld();
            Requests requests;
            Tick tick(world, requests);
            tick.guarded([&] { resumeNamed(tick, bytes.substr(1), 1); });
        } else {
            world = load(game, bytes).world;
        }
    };
    if (!refusalOf(read)) testing::exercise(world, atlas);
    atlas.tidy();
    atlas.uploads.clear();
    return 0;
}
