// The readers of both formats of a save, and the merge, past the checksums and the compression that would stop a
// fuzzer. An input's first letter says which part of a good save it replaces.
//
//     fuzz_save CORPUS      writes its own first seeds into CORPUS

#include "sim/saves/save.h"
#include "core/bytes/compression.h"
#include "import/import.h"
#include "kits/all/all.h"
#include "sim/saves/exact.h"
#include "sim/saves/named.h"
#include "sim/tick.h"
#include "sim/update/update.h"

#include "../support/every_value.h"

using namespace clew;

namespace {

std::shared_ptr<const Game> gameOf(const std::string& script) {
    Diagnostics problems;
    const GameFiles files = GameFiles::inMemory(
        {{"main.luau", script}, {"game.mwl", "[game]\nid=fuzz\nkit=level\nworkLimit=20000\nmemoryLimit=16\n[/game]"}});
    return importGame(files, allKits(), problems);
}

struct Seeds {
    std::shared_ptr<const Game> game = gameOf(testing::everyValue);
    std::shared_ptr<const Game> edited = gameOf(testing::everyValueEdited());
    World world{game, {}};
    std::string newest;
    std::string first = readFile(CLEW_HOME "/tests/sim/update/every-value-0.1.0.save");
    std::string twiceUpdated;

    Seeds() {
        while (world.run.tick < 20) step(world, {});
        newest = save(world);
        twiceUpdated = save(load(edited, newest).world);
    }
};

const Seeds& seeds() {
    static const Seeds made;
    return made;
}

/// The part that a letter names: the world for the same game, for an edited one and in format 1; the base; the
/// edition; the vocabulary; and the retired scripts.
std::string_view* partFor(char letter, SaveFile& file) {
    const bool hasRetired = letter == 'r' || letter == 'o';
    file = SaveFile::read(letter == '1' ? seeds().first : hasRetired ? seeds().twiceUpdated : seeds().newest);
    switch (letter) {
    case 'w':
    case 'u':
    case 'o':
    case '1': return &file.world;
    case 'b': return &file.base.bytes;
    case 'e': return &file.edition.bytes;
    case 'v': return &file.vocabulary;
    case 'r': return &file.retired;
    default: return nullptr;
    }
}

World worldFrom(std::string_view bytes) {
    SaveFile file;
    if (std::string_view* part = bytes.empty() ? nullptr : partFor(bytes[0], file)) {
        const std::string compressed = compress(bytes.substr(1));
        *part = compressed;
        const bool isEdited = bytes[0] == 'u' || bytes[0] == 'b' || bytes[0] == 'e';
        Result<Loaded> loaded = carryOn(isEdited ? seeds().edited : seeds().game, file);
        if (!loaded) raise("{}", loaded.problem().message);
        return std::move(loaded->world);
    }
    if (!bytes.starts_with('n')) return load(seeds().game, bytes).world;
    World world = seeds().world;
    Requests requests;
    Tick tick(world, requests);
    tick.guarded([&] { resumeNamed(tick, bytes.substr(1), 1); });
    return world;
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const Path corpus = (*argv)[*argc - 1];
    if (!is_directory(corpus)) return 0;
    for (const char letter : std::string_view("wuo1bevr")) {
        SaveFile file;
        const std::string seed = letter + decompress(*partFor(letter, file), unpackedLimit);
        worldFrom(seed);
        writeFile(corpus / std::string(1, letter), seed);
    }
    writeFile(corpus / "named", "n" + captureNamed(seeds().world));
    writeFile(corpus / "whole", seeds().newest);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    static Atlas atlas(seeds().game->content);
    World world;
    if (!errorOf([&] { world = worldFrom({data, size}); })) testing::exercise(world, atlas);
    atlas.tidy();
    atlas.uploads.clear();
    return 0;
}
