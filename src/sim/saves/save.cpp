#include "sim/saves/save.h"

#include "core/bytes/compression.h"
#include "core/serialise/serialiser.h"
#include "sim/saves/named.h"
#include "sim/saves/stored.h"
#include "sim/tick.h"
#include "sim/update/update.h"

namespace clew {
namespace {

struct NamedPart {
    i64 tick = 0;
    i64 playTicks = 0;
    i64 tries = 1;
    u64 seed = 0;
    std::string captured;

    static const Type& describe() {
        using N = NamedPart;
        static const Type type = record<N>("NamedPart", "",
            {internal("tick", &N::tick).range(0), internal("playTicks", &N::playTicks).range(0),
                internal("tries", &N::tries).range(1), internal("seed", &N::seed), internal("captured", &N::captured)});
        return type;
    }
};

Loaded bootFrom(const std::shared_ptr<const Game>& game, const SaveFile& file, Start start, std::string why) {
    NamedPart named;
    readIntact([&] { named = deserialiseByName<NamedPart>(decompress(file.named, unpackedLimit)); });
    const u32 version = file.header.version;
    start.seed = named.seed;
    Loaded loaded{World(game, start), Loaded::Route::Named, std::move(why)};
    World& world = loaded.world;
    world.run.tick = named.tick;
    world.run.playTicks = named.playTicks;
    world.run.tries = named.tries;
    Requests requests;
    {
        Tick tick(world, requests);
        if (tick.guarded([&] { boot(tick); }))
            tick.guarded([&] { loaded.wasAskedFor = resumeNamed(tick, named.captured, version); });
        tick.guarded([&] { tick.removeDoomed(); });
    }
    if (!requests.errors.empty())
        raise("this save is from another version of the game, and this version cannot start from it: {}",
            requests.errors[0].text());
    world.play.lifecycle.stage = Lifecycle::Stage::Resuming;
    world.run.settings = start.settings;
    world.run.profile = start.profile;
    loaded.warnings = std::move(requests.warnings);
    if (!loaded.wasAskedFor)
        loaded.warnings.push_back({.message = "only its named data is used from this save: " + loaded.why});
    return loaded;
}

} // namespace

std::string save(const World& world, const SaveOptions& options) {
    const Game& game = *world.game;
    const Manifest& manifest = game.content.manifest;
    const State& state = world.play.state;
    const Run& run = world.run;
    const std::string captured = state.holds > 0 ? state.committed : captureNamed(world);
    const std::string named = compressPart(
        serialiseByName(NamedPart{run.tick, run.playTicks, run.tries, run.seed, captured}));
    const StoredWorld stored = storeWorld(world);
    const std::string compressed = compressPart(stored.bytes);
    const std::string retired = stored.retired.empty() ? "" : compressPart(stored.retired);
    const auto shared = [](const SharedPart* part) {
        return part ? SaveFile::Shared{part->packed().id, part->packed().bytes} : SaveFile::Shared();
    };
    return SaveFile{.header = {manifest.id, manifest.version, game.edition, options.time, state.place,
                        toSeconds(run.playTicks), options.thumbnail, state.placeTitle, world.play.ledger.play},
        .named = named,
        .world = compressed,
        .vocabulary = game.vocabulary.packed().bytes,
        .retired = retired,
        .edition = shared(&game.storedEdition),
        .base = shared(world.play.base.get())}
        .bytes();
}

SaveFile readSaveOf(const Game& game, std::string_view bytes) {
    const Manifest& manifest = game.content.manifest;
    const SaveHeader header = SaveHeader::read(bytes);
    if (header.game != manifest.id)
        raise("this save is from the game '{:.64}', not from '{}'", header.game, manifest.id);
    if (header.version > manifest.version)
        raise(
            "this save is from version {} of the game, and this is only version {}", header.version, manifest.version);

    return SaveFile::read(bytes);
}

Loaded load(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start) {
    const SaveFile file = readSaveOf(*game, bytes);
    Result<Loaded> loaded = carryOn(game, file);
    return loaded ? std::move(*loaded) : bootFrom(game, file, start, loaded.problem().message);
}

Loaded loadNamed(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start, std::string why) {
    return bootFrom(game, readSaveOf(*game, bytes), start, std::move(why));
}

std::vector<std::string> loadRequested(World& world, const Input& input, Diagnostics& warnings) {
    std::vector<std::string> failures;
    for (const InputEvent& event : input) {
        if (event.kind != InputEvent::Kind::Load) continue;
        std::optional<std::string> why = errorOf([&] {
            Loaded outcome = load(world.game, event.text, {0, world.run.settings, world.run.profile});
            std::ranges::move(outcome.warnings, std::back_inserter(warnings));
            World& loaded = outcome.world;
            // The tick count goes on, since it numbers the input.
            world.run.playTicks = loaded.run.playTicks;
            world.run.tries = loaded.run.tries;
            world.run.seed = loaded.run.seed;
            world.run.checkpoints = std::move(loaded.run.checkpoints);
            replacePlay(world, std::move(loaded.play));
            world.play.lifecycle.justLoaded = true;
        });
        if (why) failures.push_back(std::move(*why));
    }
    return failures;
}

} // namespace clew
