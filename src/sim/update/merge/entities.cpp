// What new statements made is added, and what deleted ones made is removed: things, tasks, scopes, widgets and
// handlers.

#include "core/bytes/hash.h"
#include "sim/maps/map.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/update/merge/maps.h"
#include "sim/update/merge/members.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

/// For each wait that a task is in, that task. What the call itself made, such as a message box, is part of the wait.
std::map<BootRecord::Node, std::vector<Value>> waitsOf(const Side& side) {
    std::map<BootRecord::Node, std::vector<Value>> waits;
    side.play().tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        if (const std::vector<BootRecord::Frame> frames = side.framesOf(task.thread); !frames.empty())
            waits[frames.back().stop].push_back(side.handleOf(Task::describe(), id));
    });
    return waits;
}

/// The functions whose tasks now end during the boot, though the statements that start them may still be there.
std::set<const luawe::FunctionCode*> endingEarly(const Side& base, const Side& fresh) {
    std::set<const luawe::FunctionCode*> functions;
    for (const BootRecord::Node& each : fresh.record.finished) functions.insert(functionNamed(fresh.program(), each));
    for (const BootRecord::Node& each : base.record.finished) functions.erase(functionNamed(base.program(), each));
    fresh.play().tasks.pool.forEach(
        [&](Id<Task>, const Task& task) { functions.erase(fresh.functionOf(task.thread)); });
    return functions;
}

} // namespace

bool Merge::mayAdd(const BootRecord::Made& made) const {
    const auto isThere = [&](const Type& entity, RawId id) {
        const std::optional<Value> own = importer.find(fresh.handleOf(entity, id));
        return own && saved.contentsOf(*own).type;
    };
    const Side::Described contents = fresh.contentsOf(made.handle);
    if (const Scope* scope = contents.as<Scope>()) return isThere(Scope::describe(), scope->parent);
    if (const Task* task = contents.as<Task>()) {
        const bool isHalted = std::ranges::count(fresh.record.halted, task->thread, &BootRecord::Halted::thread) > 0;
        return !isHalted && isThere(Scope::describe(), task->scope);
    }
    const Thing* thing = contents.as<Thing>();
    if (!thing) return true;
    // A parent that was made later has not been decided yet, and takes its children along if it is left out.
    const Value parent = fresh.handleOf(Thing::describe(), thing->parent);
    const std::optional<Value> former = edits.before(parent);
    if (former && !isThere(Thing::describe(), thing->parent)) return false;
    if (made.isPlaced && former) {
        if (laterMaps_.contains(parent.bits)) return fresh.play().objects.get<PlacedLayer>(thing->part) != nullptr;
        if (!isAsPlaced(played, *former)) return false;
    }
    return isThere(Scope::describe(), thing->scope);
}

void Merge::chooseEntities() {
    const auto isForAWait = [](const Side& side, const auto& waits, const BootRecord::Made& made, const auto& goesOn) {
        const BootRecord::Path& path = side.record.paths[made.path];
        const auto found = path.empty() ? waits.end() : waits.find(path[0]);
        return found != waits.end() && std::ranges::any_of(found->second, goesOn);
    };

    const auto oldWaits = waitsOf(base);
    const std::set<const luawe::FunctionCode*> early = endingEarly(base, fresh);
    std::unordered_set<u64> scopesInUse;
    for (const BootRecord::Made& made : base.record.made) {
        const Side::Described contents = base.contentsOf(made.handle);
        const Task* task = contents.as<Task>();
        if (edits.after(made.handle)) {
            // A question that has been put stays as it is, since its answer goes to the code that put it.
            if (!base.isEntity(made.handle) && isForAWait(base, oldWaits, made, [](Value) { return true; }))
                std::erase_if(triples_, [&](const Triple& each) { return each.base == made.handle; });
            if (task) scopesInUse.insert(base.handleOf(Scope::describe(), task->scope).bits);
        } else if (isWhole_ && !chance_.spares(made.handle) &&
                   !(task && early.contains(base.functionOf(task->thread))) &&
                   !isForAWait(base, oldWaits, made, [&](Value waiter) { return edits.after(waiter).has_value(); })) {
            removed_.insert(made.handle.bits);
        }
    }
    for (const u64 scope : scopesInUse) removed_.erase(scope);

    const auto newWaits = waitsOf(fresh);
    for (const BootRecord::Made& made : fresh.record.made) {
        if (edits.before(made.handle) || chance_.withholds(made.handle) || !mayAdd(made) ||
            isForAWait(fresh, newWaits, made, [&](Value waiter) { return edits.before(waiter).has_value(); }))
            continue;
        added_.insert(made.handle.bits);
        if (fresh.isEntity(made.handle)) importer.addEntity(made.handle);
    }

    // A new task may be waiting for an old one.
    fresh.play().tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        const Value handle = fresh.handleOf(Task::describe(), id);
        for (const Id<Task> each : importer.wasAdded(handle) ? std::vector<Id<Task>>() : task.waiters) {
            const Value waiter = fresh.handleOf(Task::describe(), each);
            if (!importer.wasAdded(waiter)) continue;
            const Id<Task> own{idOf(importer.bring(waiter))};
            if (Task* awaited = tick.play.tasks.pool.find(idOf(importer.bring(handle))))
                awaited->waiters.push_back(own);
            else
                impatient_.push_back(own);
        }
    });
}

void Merge::mergeTask(const Triple& task) {
    const Task& was = *base.contentsOf(task.base).as<Task>();
    const Task& is = *fresh.contentsOf(task.fresh).as<Task>();
    Task& own = *saved.contentsOf(task.saved).as<Task>();
    const double period = own.period;
    mergeFields(Task::describe(), &was, &is, &own, task.fresh);
    if (own.period != period) {
        // The round that is under way ends as it would have.
        own.began += toTicks(period * static_cast<double>(own.rounds + 1)) - toTicks(own.period);
        own.rounds = 0;
    }
    if (!own.step.any || edits.same(Step::describe(), &was.step, &is.step) || !isCopyOf(was.step, own.step, true))
        return;
    // An animation or a tween that the boot began may never end, so it cannot wait for its next start.
    if (own.step.view().role->children(own.step.any.data()).empty())
        mergeFields(*own.step.any.type(), was.step.any.data(), is.step.any.data(), own.step.any.data());
    else
        mergeRunning(was.step, is.step, own.step);
}

void Merge::mergeEvent(const Triple& event) {
    using Listener = Event::Listener;
    std::vector<Listener>& listeners = saved.contentsOf(event.saved).as<Event>()->listeners;
    std::array<std::vector<u64>, 3> identities;
    std::vector<const Listener*> offered;
    for (const Listener& each : fresh.contentsOf(event.fresh).as<Event>()->listeners) {
        const Value waiter = fresh.handleOf(Task::describe(), each.waiter);
        if (each.handler.isNil() && !importer.wasAdded(waiter)) continue;
        identities[1].push_back(identityInFresh(each.handler.isNil() ? waiter : Value(each.handler)));
        offered.push_back(&each);
    }
    for (const Listener& each : base.contentsOf(event.base).as<Event>()->listeners) {
        if (!each.handler.isNil() && (isWhole_ || std::ranges::count(identities[1], identityInBase(each.handler)) > 0))
            identities[0].push_back(identityInBase(each.handler));
    }
    if (identities[0] == identities[1]) return;
    for (const Listener& each : listeners) {
        const Value handler = each.handler;
        identities[2].push_back(saved.hasIdentity(handler) ? handler.bits : hashOfKey(tick.memory, handler));
    }

    std::vector<Listener> merged;
    for (const Pick& each : mergeMembers(identities[0], identities[1], identities[2])) {
        if (each.isNew)
            importer.copy(Listener::describe(), &merged.emplace_back(), offered[each.position]);
        else
            merged.push_back(listeners[each.position]);
    }
    listeners = std::move(merged);
    heard_.push_back(event.saved);
}

/// Listeners are called in the order of their serials.
void Merge::renumberListeners() {
    std::map<std::pair<u64, u64>, u64> serials;
    for (const Value handle : heard_) {
        std::vector<Event::Listener>& listeners = tick.play.objects.get<Event>(handle)->listeners;
        if (std::ranges::is_sorted(listeners, {}, &Event::Listener::serial)) continue;
        for (Event::Listener& each : listeners)
            each.serial = serials[{handle.bits, each.serial}] = ++tick.play.tasks.serial;
    }
    tick.play.objects.forEach<Connection>([&](Connection& connection) {
        const auto found = serials.find({connection.event.bits, connection.serial});
        if (found != serials.end()) connection.serial = found->second;
    });
}

void Merge::removeEntities() {
    for (const Id<Task> waiter : impatient_) sleepFor(tick, waiter, 0);

    // A thing that has been given another parent must not go with its old one.
    const auto adopt = [&](Value own, Id<Thing> parent) {
        Id<Thing> id;
        importer.copy(Id<Thing>::describe(), &id, &parent);
        const bool isThere = tick.play.things.pool.find(id) != nullptr;
        if (parent && !isThere) return false;
        errorOf([&] { setParent(tick, {idOf(own)}, isThere ? std::optional(id) : std::nullopt); });
        return true;
    };
    for (const Triple& each : triples_) {
        const Thing* was = base.contentsOf(each.base).as<Thing>();
        const Thing* is = fresh.contentsOf(each.fresh).as<Thing>();
        const Thing* own = saved.contentsOf(each.saved).as<Thing>();
        const Type& id = Id<Thing>::describe();
        if (own && !edits.same(id, &was->parent, &is->parent) && played.same(id, &was->parent, &own->parent))
            adopt(each.saved, is->parent);
    }
    std::vector<Id<Thing>> orphans;
    for (const BootRecord::Made& made : fresh.record.made) {
        const Thing* is = fresh.contentsOf(made.handle).as<Thing>();
        if (!is || !is->parent || !importer.wasAdded(made.handle)) continue;
        const Id<Thing> id{idOf(importer.bring(made.handle))};
        if (!adopt(importer.bring(made.handle), is->parent)) orphans.push_back(id);
        if (const Thing* map = made.isPlaced ? tick.play.things.pool.find(tick.thing(id).parent) : nullptr)
            tick.thing(id).scope = map->scope;
    }
    for (const Id<Thing> id : orphans) removeThing(tick, id);

    for (const BootRecord::Made& made : base.record.made) {
        const std::optional<Value> own = removed_.contains(made.handle.bits) ? played.after(made.handle) : std::nullopt;
        const Side::Described contents = saved.contentsOf(own.value_or(Value()));
        if (contents.as<Thing>()) {
            removeThing(tick, {idOf(*own)});
        } else if (contents.as<Task>()) {
            endTask(tick, {idOf(*own)});
        } else if (contents.as<Scope>()) {
            closeScope(tick, {idOf(*own)});
        } else if (contents.type) {
            for (const Updatable* kit : tick.game.updatables) kit->discard(tick, *own);
        }
    }
}

/// Their names, their layers, their order and who listens for their touches.
void Merge::arrangeThings() {
    Things& things = tick.play.things;
    std::vector<std::pair<Id<Thing>, Value>> names;
    for (const Triple& each : triples_) {
        const Thing* was = base.contentsOf(each.base).as<Thing>();
        const Thing* is = fresh.contentsOf(each.fresh).as<Thing>();
        Thing* own = saved.contentsOf(each.saved).as<Thing>();
        if (!own) continue;
        const std::string& layer = base.play().screen.layers[was->layer].name;
        if (tick.play.screen.layers[own->layer].name == layer)
            own->layer = tick.play.screen.findLayer(fresh.play().screen.layers[is->layer].name);
        if (!takesNew(was->name, is->name, own->name)) continue;
        renameThing(tick, {idOf(each.saved)}, std::nullopt);
        names.emplace_back(Id<Thing>{idOf(each.saved)}, is->name);
    }

    std::array<std::vector<u64>, 3> identities;
    std::vector<Id<Thing>> offered;
    for (const Id<Thing> id : base.play().things.order) {
        if (const Value handle = base.handleOf(Thing::describe(), id); edits.after(handle))
            identities[0].push_back(identityInBase(handle));
    }
    for (const Id<Thing> id : fresh.play().things.order) {
        const Value handle = fresh.handleOf(Thing::describe(), id);
        if (!edits.before(handle) && !importer.wasAdded(handle)) continue;
        identities[1].push_back(identityInFresh(handle));
        offered.push_back({idOf(importer.bring(handle))});
        if (importer.wasAdded(handle)) names.emplace_back(offered.back(), fresh.contentsOf(handle).as<Thing>()->name);
    }
    if (identities[0] != identities[1]) {
        for (const Id<Thing> id : things.order) identities[2].push_back(tick.handleOf(id).bits);
        std::vector<Id<Thing>> order;
        for (const Pick& each : mergeMembers(identities[0], identities[1], identities[2]))
            order.push_back((each.isNew ? offered : things.order)[each.position]);
        things.order = std::move(order);
        things.serial = 0;
        things.forEach([&](Id<Thing>, Thing& thing) { thing.serial = things.nextSerial(); });
    }

    for (const auto& [id, name] : names) {
        const Name own{importer.bring(name)};
        if (things.pool.find(id) && !own.isNil() && tick.memory.get(things.named, own).isNil())
            renameThing(tick, id, own);
    }
    for (std::vector<Id<Thing>>* ids : {&things.order, &things.listeners})
        std::erase_if(*ids, [&](Id<Thing> id) { return !things.pool.find(id); });
    std::vector<bool> listens(things.pool.slots());
    for (const Id<Thing> id : things.listeners) listens[id.index] = true;
    things.forEach([&](Id<Thing> id, const Thing& thing) {
        if (!listens[id.index] && (!thing.touched.isNil() || !thing.untouched.isNil())) things.listeners.push_back(id);
    });
}

} // namespace clew::update
