#include "support/updating.h"

#include "sim/saves/exact.h"

namespace clew::testing {

Files versionOf(Files files, size_t version) {
    for (auto& [name, text] : files) {
        for (size_t at = 0; !name.ends_with(".png") && (at = text.find("<<", at)) != std::string::npos;) {
            const size_t end = text.find(">>", at);
            std::string part = text.substr(at + 2, end - at - 2);
            for (size_t i = 0; i < version && part.find('|') != std::string::npos; ++i)
                part.erase(0, part.find('|') + 1);
            text.replace(at, end + 2 - at, part.substr(0, part.find('|')));
        }
    }
    return files;
}

Updating::Updating(Files given, i64 ticks, std::string_view input)
    : files(std::move(given)), playing(versionOf(files, 0)) {
    EXPECT_EQ(playing.run(ticks, input).errors, "");
}

std::string Updating::next(i64 ticks, std::string_view input) {
    Loaded loaded = load(gameOf(versionOf(files, ++version)), save(playing.world));
    EXPECT_EQ(loaded.route, Loaded::Route::Updated) << loaded.why;
    leftovers.clear();
    for (const Diagnostic& each : loaded.leftovers) leftovers += fmt::format("{}: {}\n", each.line, each.message);

    // Whatever an update leaves must save and load like any other World.
    playing = Playing(std::move(loaded.world));
    Playing twin(load(playing.world.game, save(playing.world)).world);
    EXPECT_EQ(hash(twin.run(ticks, input).world), hash(playing.run(ticks, input).world));
    return playing.printed + playing.errors;
}

} // namespace clew::testing
