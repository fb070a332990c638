// Pairs the things, tasks, scopes and widgets of two Worlds, which scripts often keep no reference to.

#include "core/bytes/hash.h"
#include "luawe/update/succession.h"
#include "sim/tick.h"
#include "sim/update/pairing.h"

namespace clew::update {
namespace {

/// Those of each World that have one key, in the order of making.
using Groups = std::map<u64, std::array<std::vector<Value>, 2>>;

u64 keyOfPath(const luawe::Program& program, std::span<const BootRecord::Node> path) {
    u64 key = 0;
    for (const BootRecord::Node& call : path) {
        const luawe::NodeId own{call.script, call.extent()};
        const luawe::NodeId latest = luawe::successorOf(program, own).value_or(own);
        key = mixBits(mixBits(key, latest.file), latest.extent.key());
    }
    return key;
}

/// In a World that has been played in, which has no record of them.
std::vector<Value> entitiesOf(const Side& side) {
    std::vector<Value> all;
    side.play().tasks.pool.forEach(
        [&](Id<Task> id, const Task&) { all.push_back(side.handleOf(Task::describe(), id)); });
    for (const Id<Thing> id : side.play().things.order) all.push_back(side.handleOf(Thing::describe(), id));
    return all;
}

} // namespace

void Pairing::pairByNames(bool placedToo) {
    const luawe::Memory& memory = first.memory();
    memory.forEach(first.play().things.named, [&](Value name, Value a) {
        const Value b = name.is(luawe::Tag::String) ? second.memory().get(second.play().things.named, memory.text(name))
                                                    : Value();
        if (placedToo && mayPair(a, b)) seed(a, b);
        pair(a, b);
    });
}

void Pairing::pairByPaths(size_t calls) {
    Groups groups;
    for (const Side* side : {&first, &second}) {
        std::vector<u64> keys;
        for (const BootRecord::Path& path : side->record.paths)
            keys.push_back(keyOfPath(side->program(), std::span(path).first(std::min(calls, path.size()))));
        for (const BootRecord::Made& made : side->record.made) {
            const Value handle = made.handle;
            const size_t own = side == &first ? 0 : 1;
            if (!made.isPlaced && !compared_[own].contains(handle.bits))
                groups[mixBits(keys[made.path], handle.asHandle().kind)][own].push_back(handle);
        }
    }
    for (const auto& [key, group] : groups) {
        pairLists(group[0], group[1], 0);
        for (size_t own = 0; own < group.size() && std::min(group[0].size(), group[1].size()) > 1; ++own) {
            for (const Value each : group[own]) compared_[own].insert(each.bits);
        }
    }
}

void Pairing::pairLeftovers() {
    std::array<std::vector<Value>, 2> entities;
    for (const Side* side : {&first, &second}) {
        for (const BootRecord::Made& made : side->record.made)
            entities[side == &first ? 0 : 1].emplace_back(made.handle);
    }
    if (sort_ == Second::Played) entities[1] = entitiesOf(second);

    const auto pairEach = [&](const std::array<std::vector<Value>, 2>& candidates, double least, const auto& keyOf) {
        Groups groups;
        for (size_t i = 0; i < candidates.size(); ++i) {
            for (const Value each : candidates[i]) {
                const u64 key = (i == 0 ? after(each) : before(each)) ? 0 : keyOf(i == 0 ? first : second, each);
                if (key != 0 && !compared_[i].contains(each.bits)) groups[key][i].push_back(each);
            }
        }
        for (const auto& [key, group] : groups) pairLists(group[0], group[1], least);
        follow(true);
    };
    pairEach(entities, 0, [](const Side& side, Value each) -> u64 {
        const Task* task = side.contentsOf(each).as<Task>();
        const luawe::FunctionCode* function = task ? side.functionOf(task->timer.isNil() ? task->thread : task->timer)
                                                   : nullptr;
        return function ? function->entry : 0;
    });
    pairEach(entities, sort_ == Second::Played ? leastLikeness() : 0.75, [&](const Side& side, Value each) -> u64 {
        const Thing* thing = side.contentsOf(each).as<Thing>();
        if (!thing) return each.isHandle() ? each.asHandle().kind + 1 : 0;
        const Value parent = side.handleOf(Thing::describe(), thing->parent);
        const Value scope = side.handleOf(Scope::describe(), thing->scope);
        const Value within = parent.isNil() ? scope : parent;
        return mixBits(mixBits(each.asHandle().kind, hashOfKey(side.memory(), thing->madeAs)),
            (&side == &first ? after(within).value_or(Value()) : within).bits);
    });
    if (sort_ == Second::Played) return;
    pairEach({first.objects, second.objects}, 0, [](const Side& side, Value each) -> u64 {
        return each.is(luawe::Tag::Closure) ? side.functionOf(each)->entry : 0;
    });
}

} // namespace clew::update
