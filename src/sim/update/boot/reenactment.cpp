#include "sim/update/boot/reenactment.h"

#include "sim/maps/map.h"
#include "sim/tick.h"
#include "sim/update/merge/maps.h"

namespace clew::update {
namespace {

Value placeMapAgain(Tick& tick, std::span<const TileMap> maps, const TileMap& map) {
    return tick.handleOf(makeThing(tick, tick.api.kindOf(PlacedMap::describe()),
        [&](Id<Thing> id) { placeMap(tick, id, map, static_cast<u32>(&map - maps.data())); }));
}

} // namespace

Reenactment::Reenactment(luawe::Program& program, const Edition& old, Side& oldBoot, Side& newBoot, const Side& played)
    : edition(old), base(oldBoot), fresh(newBoot), saved(played), program_(program) {}

bool Reenactment::enact(const Act& inOldGame, Act inNewGame) {
    Side oldGame = base;
    {
        const InOldCode old(program_);
        if (!Rehearsal{program_}.run(oldGame, inOldGame).errors.empty()) return false;
    }
    Side newGame = fresh;
    const Rehearsal::Outcome outcome = Rehearsal{program_, &oldGame}.run(newGame, inNewGame);
    if (!outcome.errors.empty() || outcome.stuck) return false;
    base = std::move(oldGame);
    fresh = std::move(newGame);
    drew |= outcome.drew;
    acts.push_back(std::move(inNewGame));
    return true;
}

bool Reenactment::isOrigin(const Type& entity, RawId inBase, RawId inSaved) const {
    if (originsByBits_.empty()) {
        for (const auto& [was, own] : origins) originsByBits_.emplace(was.bits, own);
    }
    const auto found = originsByBits_.find(base.handleOf(entity, inBase).bits);
    return found != originsByBits_.end() && idOf(found->second) == inSaved;
}

void Reenactment::requireModules() {
    std::vector<u32> scripts;
    for (u32 script = 0; script < program_.scripts.size(); ++script) {
        const bool isLoaded = !base.memory().modules[script].isNil() && !fresh.memory().modules[script].isNil();
        if (!saved.memory().modules[script].isNil() && !isLoaded) scripts.push_back(script);
    }
    const auto requireAll = [&](std::span<const u32> some) {
        const Act act = [wanted = std::vector(some.begin(), some.end())](Tick& tick) {
            for (const u32 script : wanted) luawe::loadModule(tick.vm, script);
        };
        return some.empty() || enact(act, act);
    };
    if (requireAll(scripts)) return;
    for (const u32& script : scripts) requireAll({&script, 1});
}

void Reenactment::placeMaps() {
    std::vector<std::pair<Id<Thing>, const PlacedMap*>> booted;
    base.play().things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        if (const auto* map = base.play().objects.get<PlacedMap>(thing.part)) booted.emplace_back(id, map);
    });

    std::vector<Value> later;
    std::vector<const TileMap*> old;
    std::vector<const TileMap*> now;
    saved.play().things.pool.forEach([&](Id<Thing> id, const Thing& thing) {
        const auto* own = saved.play().objects.get<PlacedMap>(thing.part);
        if (!own || own->index >= base.maps.size()) return;
        const bool isBooted = std::ranges::any_of(booted, [&](const auto& each) {
            const PlacedMap& map = *each.second;
            return isOrigin(Thing::describe(), each.first, id) && map.index == own->index &&
                   (map.layers.empty() || own->layers.empty() ||
                       isOrigin(Thing::describe(), map.layers[0], own->layers[0]));
        });
        const TileMap* successor = successorOfMap(base.maps[own->index], base.maps, fresh.maps);
        if (isBooted || !successor) return;
        later.push_back(saved.handleOf(Thing::describe(), id));
        old.push_back(&base.maps[own->index]);
        now.push_back(successor);
    });
    if (later.empty()) return;

    const auto placing = [](std::span<const TileMap> all, const std::vector<const TileMap*>& wanted,
                             const auto& made) -> Act {
        return [=](Tick& tick) {
            made->clear();
            for (const TileMap* map : wanted) made->push_back(placeMapAgain(tick, all, *map));
        };
    };
    const auto inBase = std::make_shared<std::vector<Value>>();
    const auto inFresh = std::make_shared<std::vector<Value>>();
    if (!enact(placing(base.maps, old, inBase), placing(fresh.maps, now, inFresh))) return;
    for (size_t i = 0; i < later.size(); ++i) {
        origins.emplace_back((*inBase)[i], later[i]);
        twins.emplace_back((*inBase)[i], (*inFresh)[i]);
        maps.insert((*inFresh)[i].bits);
    }
}

} // namespace clew::update
