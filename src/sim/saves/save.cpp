#include "sim/saves/save.h"

#include "core/compression.h"
#include "core/hash.h"
#include "core/packing.h"
#include "sim/binding/convert.h"
#include "sim/saves/exact.h"
#include "sim/saves/named.h"
#include "sim/tick.h"

namespace clew {
namespace {

constexpr std::string_view magic = "CLEWSAVE";
constexpr u64 unpackedLimit = u64{1} << 30;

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

template <class Read> void readIntact(Read read) {
    try {
        explained([] { return "this save is damaged"; }, read);
    } catch (const std::bad_alloc&) {
        refuse("this save needs more memory than this machine has");
    }
}

Loaded bootFrom(const std::shared_ptr<const Game>& game, const NamedPart& named, u32 version, Start start) {
    start.seed = named.seed;
    Loaded loaded{World(game, start), false};
    World& world = loaded.world;
    world.run.tick = named.tick;
    world.run.playTicks = named.playTicks;
    world.run.tries = named.tries;
    Requests requests;
    {
        Tick tick(world, requests);
        if (tick.guarded([&] { boot(tick); })) tick.guarded([&] { resumeNamed(tick, named.captured, version); });
        tick.guarded([&] { tick.removeDoomed(); });
    }
    if (!requests.errors.empty())
        refuse("this save is from another version of the game, and this version cannot start from it: {}",
            requests.errors[0].text());
    world.play.lifecycle.stage = Lifecycle::Stage::Resuming;
    world.run.settings = start.settings;
    world.run.profile = start.profile;
    loaded.warnings = std::move(requests.warnings);
    return loaded;
}

} // namespace

size_t SaveHeader::sizeIn(std::string_view start) {
    if (!start.starts_with(magic) || start.size() < 16) refuse("this is not a Clew save");
    ByteReader in(start.substr(magic.size()));
    if (const auto format = in.fixed<u32>(); format > saveFormat) {
        refuse("this save is in format {}, from a newer Clew; this one reads up to format {}", format, saveFormat);
    }
    return 16 + std::min<size_t>(in.fixed<u32>(), 1 << 24) + sizeof(u64);
}

SaveHeader SaveHeader::read(std::string_view bytes) {
    const size_t size = sizeIn(bytes);
    SaveHeader header;
    readIntact([&] { header = unpackByName<SaveHeader>(withoutChecksum(ByteReader(bytes).take(size)).substr(16)); });
    return header;
}

std::string save(const World& world, const SaveOptions& options) {
    const Manifest& manifest = world.game->content.manifest;
    const State& state = world.play.state;
    const Run& run = world.run;
    const std::string header = packByName(SaveHeader{manifest.id, manifest.version, world.game->fingerprint,
        options.time, state.place, toSeconds(run.playTicks), options.thumbnail, state.placeTitle});
    Diagnostics ignored;
    const std::string captured = state.holds > 0 ? state.committed
                                                 : captureNamed(world, options.warnings ? *options.warnings : ignored);

    ByteWriter out;
    out.raw(magic.data(), magic.size());
    out.fixed(saveFormat);
    out.fixed(static_cast<u32>(header.size()));
    out.raw(header.data(), header.size());
    out.fixed(hashBytes(out.bytes()));
    for (const std::string& part :
        {packByName(NamedPart{run.tick, run.playTicks, run.tries, run.seed, captured}), packWorld(world)}) {
        if (part.size() > unpackedLimit)
            refuse("this game is larger than the {} GiB that a save can hold", unpackedLimit >> 30);
        out.string(compress(part));
    }
    return withChecksum(std::string(out.bytes()));
}

Loaded load(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start) {
    const Manifest& manifest = game->content.manifest;
    const SaveHeader header = SaveHeader::read(bytes);
    if (header.game != manifest.id)
        refuse("this save is from the game '{:.64}', not from '{}'", header.game, manifest.id);
    if (header.version > manifest.version)
        refuse(
            "this save is from version {} of the game, and this is only version {}", header.version, manifest.version);

    const bool exact = header.fingerprint == game->fingerprint && header.version == manifest.version;
    NamedPart named;
    Loaded loaded;
    readIntact([&] {
        ByteReader in(withoutChecksum(bytes));
        in.take(SaveHeader::sizeIn(bytes));
        const std::string_view namedBytes = in.string();
        if (exact)
            loaded.world = unpackWorld(game, decompress(in.string(), unpackedLimit));
        else
            named = unpackByName<NamedPart>(decompress(namedBytes, unpackedLimit));
    });
    return exact ? std::move(loaded) : bootFrom(game, named, header.version, start);
}

std::vector<std::string> loadRequested(World& world, const Input& input) {
    std::vector<std::string> failures;
    for (const InputEvent& event : input) {
        if (event.kind != InputEvent::Kind::Load) continue;
        std::optional<std::string> why = refusalOf([&] {
            World loaded = load(world.game, event.text, {0, world.run.settings, world.run.profile}).world;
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

const Type& SaveHeader::describe() {
    using H = SaveHeader;
    static const Type type = record<H>("SaveHeader", "",
        {internal("game", &H::game), internal("version", &H::version), internal("fingerprint", &H::fingerprint),
            internal("time", &H::time), internal("place", &H::place), internal("playTime", &H::playTime),
            internal("thumbnail", &H::thumbnail), internal("placeTitle", &H::placeTitle)});
    return type;
}

} // namespace clew
