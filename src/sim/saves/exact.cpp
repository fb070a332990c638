#include "sim/saves/exact.h"

#include "core/hash.h"
#include "sim/saves/play_packer.h"
#include "sim/saves/play_reader.h"

#include <algorithm>

namespace clew {
namespace {

void hashPlay(ByteWriter& out, const Game& game, const Play& play, Trail* trail = nullptr) {
    PlayPacker packer(out, game, play, luawe::Purpose::Hash);
    packer.trail = trail;
    packer.packPlay();
}

/// `packCheckpoint(play)` writes each checkpoint, or what stands for it.
template <class PackCheckpoint>
void walk(ByteWriter& out, const World& world, Trail* trail, PackCheckpoint packCheckpoint) {
    Packer packer(out, Keying::ForHash);
    packer.trail = trail;
    packer.under([] { return "play"; }, [&] { hashPlay(out, *world.game, world.play, trail); });
    packer.under([] { return "run"; },
        [&] {
            packer.pack(Run::describe(), &world.run);
            out.count(world.run.checkpoints.size());
            for (const Checkpoint& checkpoint : world.run.checkpoints) {
                out.string(checkpoint.name);
                packer.under([&] { return fmt::format(".<checkpoint '{}'>", checkpoint.name); },
                    [&] { packCheckpoint(checkpoint.play); });
            }
        });
}

std::string walkWhole(const World& world, Trail* trail) {
    ByteWriter out;
    walk(out, world, trail, [&](const Shared<Play>& play) { hashPlay(out, *world.game, *play, trail); });
    return std::string(out.bytes());
}

} // namespace

u64 hash(const World& world) {
    ByteWriter out;
    walk(out, world, nullptr, [&](const Shared<Play>& checkpoint) {
        out.fixed(checkpoint.hash([&](const Play& play) {
            ByteWriter alone;
            hashPlay(alone, *world.game, play);
            return hashBytes(alone.bytes());
        }));
    });
    return hashBytes(out.bytes());
}

std::optional<std::string> firstDifference(const World& a, const World& b) {
    Trail trail{.target = ~size_t{0}};
    const std::string first = walkWhole(a, &trail);
    const std::string second = walkWhole(b, &trail);
    if (first == second) return std::nullopt;
    trail.target = std::ranges::mismatch(first, second).in1 - first.begin();
    walkWhole(first.size() > trail.target ? a : b, &trail);
    return trail.found;
}

Value carryValue(const Game& game, const Play& from, Value value, Play& to) {
    ByteWriter out;
    PlayPacker packer(out, game, from, luawe::Purpose::Copy);
    packer.packValue(value);
    packer.finish();

    ByteReader in(out.bytes());
    PlayReader reader(in, game, to);
    const Value carried = reader.unpackValue();
    reader.finish();
    return carried;
}

std::vector<Value> reachableIn(const Game& game, const Play& play) {
    ByteWriter out;
    PlayPacker packer(out, game, play, luawe::Purpose::Copy);
    packer.packPlay();
    return {packer.objects().begin(), packer.objects().end()};
}

} // namespace clew
