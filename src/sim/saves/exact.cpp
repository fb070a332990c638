#include "sim/saves/exact.h"

#include "core/hash.h"
#include "luawe/packing/packing.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

class PlayPacker final : public luawe::ValuePacker {
public:
    PlayPacker(ByteWriter& writer, const Game& game, const Play& play)
        : ValuePacker(writer, play.memory, game.program), objects_(play.objects), numbers_(play.objects.slots()) {}

private:
    bool packHandle(Value handle) override {
        const luawe::Handle parts = handle.asHandle();
        out.count(parts.kind);
        if (parts.generation != 0) {
            out.count(parts.generation);
            out.count(parts.index);
            return false;
        }
        u32& number = numbers_[parts.index];
        out.count(number);
        if (number != 0) return false;
        number = ++count_;
        return true;
    }

    void packContents(Value handle) override {
        const Objects::Object& object = *objects_.find(handle);
        pack(*object.value.type(), object.value.data());
        packValue(object.owner);
        if (!object.owner.isNil()) out.count(object.member);
    }

    const Objects& objects_;
    std::vector<u32> numbers_;
    u32 count_ = 0;
};

class PlayUnpacker final : public luawe::ValueUnpacker {
public:
    PlayUnpacker(ByteReader& reader, const Game& game, luawe::Memory& memory, Objects& objects)
        : ValueUnpacker(reader, memory, game.program), api_(game.api), heap_(memory), objects_(objects) {}

private:
    Value unpackHandle() override {
        const u32 kind = in.below(api_.classes.size());
        if (api_.classes[kind].sort != Class::Sort::Object) {
            const u32 generation = in.below(1U << idGenerationBits);
            if (generation == 0) refuse("it holds an impossible id");
            return Value::handle({kind, generation, in.below(1U << idIndexBits)});
        }
        if (const u32 number = in.below(numbered_.size() + 1); number != 0) return numbered_[number - 1];
        defer(numbered_.emplace_back(objects_.add(heap_, kind, Any(*api_.classes[kind].type))));
        return numbered_.back();
    }

    void unpackContents(Value handle) override {
        Any& value = objects_.find(handle)->value;
        unpack(*value.type(), value.data());
        const Value owner = unpackValue();
        objects_.find(handle)->owner = owner;
        if (!owner.isNil()) objects_.find(handle)->member = static_cast<u16>(in.below(1U << 16));
    }

    const Type* findType(std::string_view name) override { return api_.findObjectType(name); }

    const Api& api_;
    luawe::Memory& heap_;
    Objects& objects_;
    std::vector<Value> numbered_;
};

void packPlay(ByteWriter& out, const Game& game, const Play& play, Trail* trail = nullptr) {
    PlayPacker packer(out, game, play);
    packer.trail = trail;
    packer.pack(Play::describe(), &play);
    packer.packRoots();
    packer.finish();
}

/// What the descriptions cannot check alone.
void checkPlay(const Game& game, const Play& play) {
    const auto sameType = [](const Any& state, const Kit* kit) { return state.type() == kit->traits.state; };
    if (!std::ranges::equal(play.kits, game.kits, sameType)) refuse("it has other kits");
    if (!play.tasks.scopes.find(rootScope)) refuse("it has no scope");
    play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        if (thing.kind >= game.api.kinds.size() || thing.layer >= play.screen.layers.size())
            refuse("it holds an impossible thing");
    });
}

Play unpackPlay(ByteReader& in, const Game& game) {
    luawe::Memory memory = game.program.start;
    Objects objects;
    Play play;
    PlayUnpacker unpacker(in, game, memory, objects);
    unpacker.unpack(Play::describe(), &play);
    unpacker.unpackRoots();
    unpacker.finish();
    play.memory = std::move(memory);
    play.objects = std::move(objects);
    checkPlay(game, play);
    return play;
}

/// `packCheckpoint(play)` writes each checkpoint, or what stands for it.
template <class PackCheckpoint>
void walk(ByteWriter& out, const World& world, Trail* trail, PackCheckpoint packCheckpoint) {
    Packer packer(out);
    packer.trail = trail;
    packer.under([] { return "play"; }, [&] { packPlay(out, *world.game, world.play, trail); });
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
    walk(out, world, trail, [&](const Shared<Play>& play) { packPlay(out, *world.game, *play, trail); });
    return std::string(out.bytes());
}

} // namespace

std::string packWorld(const World& world) { return walkWhole(world, nullptr); }

World unpackWorld(std::shared_ptr<const Game> game, std::string_view bytes) {
    ByteReader in(bytes);
    World world;
    world.play = unpackPlay(in, *game);
    Unpacker(in).unpack(Run::describe(), &world.run);
    if (world.run.controls.actions.size() != game->content.actions.size() * Controls::players)
        refuse("it has other actions");
    for (u32 count = in.below(Checkpoint::limit + 1); count > 0; --count) {
        std::string name(in.string());
        world.run.checkpoints.push_back({std::move(name), Shared(unpackPlay(in, *game))});
    }
    if (!in.rest().empty()) refuse("it goes on past its end");
    world.game = std::move(game);
    return world;
}

u64 hash(const World& world) {
    ByteWriter out;
    walk(out, world, nullptr, [&](const Shared<Play>& checkpoint) {
        out.fixed(checkpoint.hash([&](const Play& play) {
            ByteWriter alone;
            packPlay(alone, *world.game, play);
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
    PlayPacker packer(out, game, from);
    packer.packValue(value);
    packer.finish();

    ByteReader in(out.bytes());
    PlayUnpacker unpacker(in, game, to.memory, to.objects);
    const Value carried = unpacker.unpackValue();
    unpacker.finish();
    return carried;
}

} // namespace clew
