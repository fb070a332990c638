// Making and destroying things.

#include "sim/things/things.h"

#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/saves/named.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t thingLimit = 1'000'000;
constexpr u64 makingWork = 40;

std::optional<u8> findKind(const Tick& tick, Value name) {
    const auto found = std::ranges::find(tick.api.kinds, name, &Kind::name);
    if (found == tick.api.kinds.end()) return std::nullopt;
    return static_cast<u8>(found - tick.api.kinds.begin());
}

struct Recipe {
    u8 kind = 0;
    Value properties;
};

Recipe recipeFor(const Tick& tick, Name what) {
    const luawe::Memory& memory = tick.memory;
    if (const Value found = memory.get(tick.play.things.templates, what); found.is(luawe::Tag::Table)) {
        const std::optional<u8> kind = findKind(tick, memory.get(found, Value::number(1)));
        const Value properties = memory.get(found, Value::number(2));
        if (kind && properties.is(luawe::Tag::Table)) return {*kind, properties};
    }
    if (const std::optional<u8> kind = findKind(tick, what)) return {*kind};
    std::vector<std::string_view> names;
    for (const Kind& kind : tick.api.kinds) names.push_back(kind.type->name);
    memory.forEach(tick.play.things.templates, [&](Value name, Value) {
        if (name.is(luawe::Tag::String)) names.push_back(memory.text(name));
    });
    raise("there is no kind of thing or template '{:.64}'{}", memory.text(what), suggestion(memory.text(what), names));
}

/// A copy of `base`, which may be nil, with `changes` over it.
Value merged(Tick& tick, Value base, Value changes) {
    const Value table = base.is(luawe::Tag::Table) ? tick.memory.clone(base) : tick.memory.table();
    tick.memory.forEach(changes, [&](Value key, Value value) { tick.memory.set(table, key, value); });
    return table;
}

/// Each `clip` that was given before the thing had an image.
using Waiting = ScratchList<std::pair<Value, Value>>;

/// Unlike an assignment, it connects a function to an event, and gives each thing its own copy of `data`.
void applyProperties(Tick& tick, Id<Thing> id, Value properties, Waiting& waiting) {
    const Value handle = tick.handleOf(id);
    tick.memory.forEach(properties, [&](Value key, Value value) {
        const Member& member = memberOf(tick, handle, key);
        if (value.is(luawe::Tag::String) && tick.thing(id).image.isNil() && tick.memory.text(key) == "clip") {
            tick.pin(value);
            waiting.emplace_back(key, value);
        } else if (member.type == &EventSlot::describe() && value.isFunction()) {
            connect(tick, getMember(tick, handle, member), {value});
        } else if (value.is(luawe::Tag::Table) && tick.memory.text(key) == "data") {
            const Value before = tick.thing(id).data;
            tick.thing(id).data = {before.isNil() ? tick.memory.clone(value) : merged(tick, before, value)};
        } else {
            setMember(tick, handle, member, value);
        }
    });
}

/// The last that was given counts, unless a clip is playing already.
void applyWaiting(Tick& tick, Id<Thing> id, const Waiting& waiting) {
    if (waiting.empty() || tick.thing(id).animation) return;
    const Value handle = tick.handleOf(id);
    setMember(tick, handle, memberOf(tick, handle, waiting.back().first), waiting.back().second);
}

int depthBelow(Tick& tick, Id<Thing> id, int limit) {
    int depth = 0;
    const Thing* thing = tick.play.things.pool.find(id);
    if (!thing || limit == 0) return depth;
    for (const Id<Thing> child : childrenOf(tick, *thing))
        depth = std::max(depth, 1 + depthBelow(tick, child, limit - 1));
    tick.vm.spend(1);
    return depth;
}

void leaveParent(Tick& tick, Id<Thing> id) {
    tick.thing(id).parented = false;
    const Thing* parent = tick.play.things.pool.find(std::exchange(tick.thing(id).parent, {}));
    if (parent && !parent->children.isNil()) tick.memory.set(parent->children, tick.handleOf(id), Value());
}

} // namespace

Id<Thing> makeThing(Tick& tick, u8 kindIndex, const std::function<void(Id<Thing>)>& setUp) {
    Things& things = tick.play.things;
    if (things.pool.size() >= thingLimit)
        throw luawe::Exhausted(fmt::format("there are more than {} things at once, which is the limit", thingLimit));
    if (!tick.play.tasks.scopes.find(tick.scope)) raise("this task's scope was closed, so it can make nothing more");
    tick.vm.spend(makingWork);

    const Kind& kind = tick.api.kinds[kindIndex];
    Thing thing{.kind = kindIndex,
        .scope = tick.scope,
        .w = tick.game.thingSize,
        .h = tick.game.thingSize,
        .collides = kind.collides,
        .round = kind.round,
        .serial = things.nextSerial()};
    if (kind.hasPart) thing.part = tick.addObject(Any(*kind.type));
    if (kind.init) kind.init(tick, thing);
    for (const Kit* kit : tick.game.kits) kit->adopt(tick, thing);
    const Id<Thing> id = things.pool.add(thing);
    things.order.push_back(id);
    if (tick.bootLog) tick.bootLog->noteMade(tick.handleOf(id));
    tick.space.moved(id);
    try {
        if (setUp) setUp(id);
    } catch (...) {
        removeThing(tick, id);
        throw;
    }
    tick.space.moved(id);
    if (!things.pool[id.index].name.isNil()) rememberOriginal(tick, id);
    return id;
}

std::vector<Id<Thing>> childrenOf(const Tick& tick, const Thing& thing) {
    std::vector<Id<Thing>> ids;
    if (!thing.children.isNil())
        tick.memory.forEach(thing.children, [&](Value child, Value) { ids.push_back({idOf(child)}); });
    return ids;
}

bool canMake(const Tick& tick, Name what) {
    return findKind(tick, what) || !tick.memory.get(tick.play.things.templates, what).isNil();
}

Value templateProperties(const Tick& tick, Value name) {
    const Value recipe = tick.memory.get(tick.play.things.templates, name);
    return recipe.is(luawe::Tag::Table) ? tick.memory.get(recipe, Value::number(2)) : Value();
}

Id<Thing> makeThingAs(Tick& tick, Name what, const std::function<void(Id<Thing>)>& setUp) {
    const Recipe recipe = recipeFor(tick, what);
    return makeThing(tick, recipe.kind, [&](Id<Thing> id) {
        Waiting waiting;
        if (!recipe.properties.isNil()) {
            tick.thing(id).madeAs = what;
            applyProperties(tick, id, recipe.properties, waiting);
        }
        setUp(id);
        applyWaiting(tick, id, waiting);
    });
}

Id<Thing> newThing(Tick& tick, Name what, std::optional<TableRef> properties) {
    ++tick.thingsMade;
    for (const auto check : tick.api.spawnChecks) check(tick);
    return makeThingAs(tick, what, [&](Id<Thing> id) {
        Waiting waiting;
        if (properties) applyProperties(tick, id, *properties, waiting);
        applyWaiting(tick, id, waiting);
    });
}

void makeThingFromTag(Tick& tick, const Tag& tag, Diagnostics& problems) {
    if (!tag.children.empty())
        problems.push_back(tag.children[0].place.problem(fmt::format("a [{}] cannot hold other tags", tag.name)));
    tag.place.attempt(problems, [&] {
        makeThing(tick, recipeFor(tick, tick.name(tag.name)).kind, [&](Id<Thing> id) {
            for (const Attribute& attribute : tag.attributes)
                attribute.place.attempt(
                    problems, [&] { setMemberFromText(tick, tick.handleOf(id), attribute.key, attribute.value); });
        });
    });
}

void defineTemplate(Tick& tick, Name name, Name base, TableRef properties) {
    if (const std::optional<u8> same = findKind(tick, name); same && !tick.api.kinds[*same].yieldsName)
        raise("'{}' is a kind of thing already", tick.memory.text(name));
    const Recipe recipe = recipeFor(tick, base);
    const Kind& kind = tick.api.kinds[recipe.kind];
    const Value all = merged(tick, recipe.properties, properties);
    tick.memory.forEach(all, [&](Value key, Value) { memberOf(tick, Value::handle({kind.classIndex, 1, 0}), key); });
    if (const Value data = tick.memory.get(properties, "data");
        data.is(luawe::Tag::Table) && !recipe.properties.isNil()) {
        tick.memory.set(all, "data", merged(tick, tick.memory.get(recipe.properties, "data"), data));
    }
    tick.memory.set(tick.play.things.templates, name, tick.memory.list(std::array<Value, 2>{kind.name, all}));
}

void renameThing(Tick& tick, Id<Thing> id, std::optional<Name> name) {
    const Value named = tick.play.things.named;
    Thing& thing = tick.thing(id);
    const Name wanted = name.value_or(Name());
    if (wanted == thing.name) return;
    if (name && !tick.memory.get(named, wanted).isNil())
        raise("another thing is named '{:.64}'; things that belong together share a tag instead",
            tick.memory.text(wanted));
    if (!thing.name.isNil()) tick.memory.set(named, thing.name, Value());
    if (name) tick.memory.set(named, wanted, tick.handleOf(id));
    thing.name = wanted;
}

void setParent(Tick& tick, Id<Thing> id, std::optional<Id<Thing>> parent) {
    if (parent) {
        int depth = depthBelow(tick, id, Things::ancestorLimit);
        for (Id<Thing> above = *parent; above; above = tick.thing(above).parent) {
            if (above == id) raise("a thing cannot be inside itself");
            if (++depth > Things::ancestorLimit) raise("things are nested more than {} deep", Things::ancestorLimit);
        }
    }
    leaveParent(tick, id);
    tick.thing(id).jump();
    if (parent) {
        TableRef& children = tick.thing(*parent).children;
        if (children.isNil()) children = {tick.memory.table()};
        tick.memory.set(children, tick.handleOf(id), Value::boolean(true));
        tick.thing(id).parent = *parent;
        tick.thing(id).parented = true;
    }
    tick.space.moved(id);
}

void destroyThing(Tick& tick, Id<Thing> id) {
    Pool<Thing>& pool = tick.play.things.pool;
    Thing* thing = pool.find(id);
    if (!thing || thing->dying) return;
    if (thing->permanent)
        raise("the kit needs this {}, so it cannot be destroyed", tick.api.kinds[thing->kind].type->name);
    thing->dying = true;
    try {
        fire(tick, thing->destroyed, {tick.handleOf(id)});
        thing = pool.find(id);
        for (const Id<Thing> child : thing ? childrenOf(tick, *thing) : std::vector<Id<Thing>>()) {
            if (const Thing* each = pool.find(child); each && !each->permanent) destroyThing(tick, child);
        }
    } catch (...) {
        removeThing(tick, id);
        throw;
    }
    removeThing(tick, id);
}

void removeThing(Tick& tick, Id<Thing> id) {
    Pool<Thing>& pool = tick.play.things.pool;
    std::vector<Id<Thing>> pending;
    for (;; id = pending.back(), pending.pop_back()) {
        if (const Thing* thing = pool.find(id)) {
            leaveParent(tick, id);
            if (!thing->permanent) {
                for (const Id<Thing> child : childrenOf(tick, *thing)) pending.push_back(child);
                for (const EventSlot event : {thing->touched, thing->untouched, thing->destroyed}) abandon(tick, event);
                renameThing(tick, id, std::nullopt);
                pool.remove(id);
            }
        }
        if (pending.empty()) return;
    }
}

} // namespace clew
