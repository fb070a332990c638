// An object is paired by the first way that reaches it, so the surest ways go first: a thing's name, the statement that
// made it, and then the path from a module or from a file's local, in the order of their declarations.

#include "sim/update/pairing.h"

#include "core/serialise/layout.h"
#include "luawe/update/mover.h"
#include "luawe/vm/frames.h"
#include "sim/maps/map.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/update/merge/maps.h"

namespace clew::update {
namespace {

Value makeEmptyTable(Side& side) { return side.memory().table(); }

Value makeEmptyEvent(Side& side) {
    const u32 kind = *side.api().findClass(Event::describe(), Class::Sort::Object);
    return side.play().objects.add(side.memory(), kind, Any(Event::describe()));
}

bool mayHoldValues(const Type& type) { return type.form >= Form::Record; }

std::vector<Value> closuresOfFrames(const Side& side, Value thread) {
    std::vector<Value> closures;
    for (const luawe::StoppedFrame& frame : luawe::framesOf(side.memory(), side.program(), thread))
        closures.push_back(frame.function);
    const auto& own = side.memory().object<luawe::Thread>(thread);
    if (own.status == luawe::Thread::Status::Fresh) closures.push_back(*side.memory().heap.at<Value>(own.block));
    return closures;
}

} // namespace

void Pairing::seed(Value a, Value b) {
    if (!after_.try_emplace(a.bits, b).second) return;
    before_.try_emplace(b.bits, a);
    pairs.emplace_back(a, b);
}

void Pairing::pair(Value a, Value b) {
    if (mayPair(a, b) && !reserved_[0].contains(a.bits) && !reserved_[1].contains(b.bits)) seed(a, b);
}

void Pairing::pairLists(std::span<const Value> a, std::span<const Value> b, double least) {
    const auto isFree = [this](Value each) { return first.hasIdentity(each) && !after_.contains(each.bits); };
    if (std::ranges::none_of(a, isFree)) return;
    const auto subjectsOf = [](std::span<const Value> values) {
        std::vector<Subject> subjects;
        for (const Value value : values) subjects.push_back({value});
        return subjects;
    };
    const std::vector<Subject> was = subjectsOf(a);
    const std::vector<Subject> is = subjectsOf(b);
    const Alignment found = alignItems(was, is, least);
    for (size_t i = 0; i < was.size(); ++i) {
        if (found[i] != unaligned) pair(was[i].value, is[found[i]].value);
    }
}

void Pairing::run() {
    const Type& scope = Scope::describe();
    seed(first.handleOf(scope, rootScope), second.handleOf(scope, rootScope));
    for (Side* side : {&first, &second}) {
        std::unordered_set<u64>& reserved = reserved_[side == &first ? 0 : 1];
        if (side == &second && sort_ == Second::Played) break;
        side->play().things.pool.forEach(
            [&](Id<Thing> id, const Thing&) { reserved.insert(side->handleOf(Thing::describe(), id).bits); });
        for (const BootRecord::Made& made : side->record.made) {
            if (!made.isPlaced) reserved.erase(made.handle.bits);
        }
    }

    pairByNames(false);
    pairByPaths(~size_t{0});
    follow(false);
    pairByNames(true);
    visitRoots();
    follow(true);
    pairByPaths(1);
    follow(true);
    pairLeftovers();
}

void Pairing::visitRoots() {
    Play& one = first.play();
    Play& other = second.play();
    for (size_t i = 0; i < one.memory.modules.size(); ++i) pair(one.memory.modules[i], other.memory.modules[i]);
    follow(false);
    for (const auto& [id, stored] : first.fileLocals) {
        const auto twin = second.fileLocals.find(id);
        if (twin == second.fileLocals.end()) continue;
        pair(stored, twin->second);
        pair(luawe::contentsOf(one.memory, stored), luawe::contentsOf(other.memory, twin->second));
        follow(false);
    }
    for (size_t i = 0; i < one.memory.globals.size(); ++i) pair(one.memory.globals[i], other.memory.globals[i]);
    follow(false);

    visitDescribed(Play::describe(), &one, &other);
    for (size_t i = 0; i < one.kits.size(); ++i) visitDescribed(Any::describe(), &one.kits[i], &other.kits[i]);
    if (sort_ == Second::Booted) visitDescribed(typeOf<std::vector<Step>>(), &one.tasks.queue, &other.tasks.queue);
}

/// Code is left until the data is done, since a closure may reach an object by any name that it has.
void Pairing::follow(bool intoCode) {
    while (visited_ < pairs.size() || (intoCode && codeVisited_ < pairs.size())) {
        const bool isData = visited_ < pairs.size();
        const auto [a, b] = pairs[isData ? visited_++ : codeVisited_++];
        if (isData)
            visit(a, b);
        else
            visitCode(a, b);
    }
}

void Pairing::visit(Value a, Value b) {
    if (a.is(luawe::Tag::Table) && b.is(luawe::Tag::Table)) return visitTables(a, b);
    if (a.is(luawe::Tag::Cell) && b.is(luawe::Tag::Cell))
        return pair(luawe::contentsOf(first.memory(), a), luawe::contentsOf(second.memory(), b));
    if (a.is(luawe::Tag::Proxy)) return pair(first.memory().metatableOf(a), second.memory().metatableOf(b));

    const Side::Described one = first.contentsOf(a);
    const Side::Described other = second.contentsOf(b);
    if (!one.type || one.type != other.type) return;
    if (Task* task = one.as<Task>()) {
        pair(task->thread, other.as<Task>()->thread);
        visitDescribed(Step::describe(), &task->step, &other.as<Task>()->step, true);
    }
    if (Thing* thing = one.as<Thing>()) visitThings(*thing, *other.as<Thing>());
    visitDescribed(*one.type, one.data, other.data);
}

void Pairing::visitCode(Value a, Value b) {
    if (a.isHandle() || a.tag() != b.tag()) return;
    const std::vector<Side::Variable> others = second.variablesOf(b);
    for (const auto& [id, stored] : first.variablesOf(a)) {
        const auto twin = std::ranges::find(others, id, &Side::Variable::id);
        if (twin == others.end()) continue;
        pair(stored, twin->stored);
        pair(luawe::contentsOf(first.memory(), stored), luawe::contentsOf(second.memory(), twin->stored));
    }
    if (a.is(luawe::Tag::Thread)) pairLists(closuresOfFrames(first, a), closuresOfFrames(second, b), 0);
    if (a.is(luawe::Tag::Bound)) {
        auto& one = first.memory().object<luawe::Bound>(a);
        auto& other = second.memory().object<luawe::Bound>(b);
        for (u32 i = 0; i < std::min(one.count, other.count); ++i) pair(one.values()[i], other.values()[i]);
    }
    // Its keys that are objects have had their chance to be paired by now.
    if (a.is(luawe::Tag::Table)) {
        first.memory().forEach(a, [&](Value key, Value value) {
            if (const std::optional<Value> own = after(key)) pair(value, second.memory().get(b, *own));
        });
    }
}

void Pairing::visitTables(Value a, Value b) {
    const luawe::Memory& one = first.memory();
    const luawe::Memory& other = second.memory();
    pairLists(one.items(a), other.items(b), leastLikeness());

    // What is under a key that only one of them has may have been renamed.
    std::vector<Value> gone;
    std::vector<Value> added;
    const size_t listed = one.items(a).size();
    one.forEach(a, [&](Value key, Value value) {
        if (key.isNumber() && key.asNumber() >= 1 && key.asNumber() <= static_cast<double>(listed)) return;
        const std::optional<Value> own = keyAfter(key);
        const Value twin = own ? other.get(b, *own) : Value();
        pair(value, twin);
        if (twin.isNil() && key.is(luawe::Tag::String)) gone.push_back(value);
    });
    if (!gone.empty() && sort_ == Second::Booted) {
        other.forEach(b, [&](Value key, Value value) {
            if (key.is(luawe::Tag::String) && one.get(a, other.text(key)).isNil()) added.push_back(value);
        });
        pairLists(gone, added, 0.75);
    }

    const u32 metatable = one.object<luawe::Table>(a).metatable;
    const u32 otherMetatable = other.object<luawe::Table>(b).metatable;
    if (metatable != 0 && otherMetatable != 0)
        pair(Value(luawe::Tag::Table, metatable), Value(luawe::Tag::Table, otherMetatable));
}

/// The engine makes some objects only when a script first asks, and until then they are as good as empty.
void Pairing::makeIfOnlyOneHas(Ref& a, Ref& b, Value (*make)(Side&)) {
    if (a.isNil() && !b.isNil() && sort_ == Second::Booted) a = make(first);
    if (b.isNil() && !a.isNil() && sort_ != Second::Probe) b = make(second);
}

void Pairing::visitThings(Thing& a, Thing& b) {
    makeIfOnlyOneHas(a.data, b.data, makeEmptyTable);
    makeIfOnlyOneHas(a.uniforms, b.uniforms, makeEmptyTable);
    const auto* map = first.play().objects.get<PlacedMap>(a.part);
    const auto* otherMap = second.play().objects.get<PlacedMap>(b.part);
    if (map && otherMap && map->index < first.maps.size() && otherMap->index < second.maps.size())
        visitMaps(*map, *otherMap);
}

void Pairing::visitMaps(const PlacedMap& a, const PlacedMap& b) {
    const TileMap& was = first.maps[a.index];
    const TileMap& is = second.maps[b.index];
    if (successorOfMap(was, first.maps, second.maps) != &is) return;
    const auto pairChildren = [&](std::span<const Id<Thing>> old, std::span<const Id<Thing>> now,
                                  const Alignment& found) {
        for (size_t i = 0; i < std::min(old.size(), found.size()); ++i) {
            const Value one = first.handleOf(Thing::describe(), old[i]);
            if (one.isNil() || found[i] >= now.size() || !now[found[i]]) continue;
            const RawId id = now[found[i]];
            const Value other = second.handleOf(Thing::describe(), id);
            if (other.isNil() && sort_ == Second::Played)
                seed(one, Value::handle({one.asHandle().kind, id.generation, id.index}));
            if (mayPair(one, other)) seed(one, other);
        }
    };
    pairChildren(a.layers, b.layers, alignLayers(was, is));
    pairChildren(a.objects, b.objects, alignObjects(was, is));
    if (sort_ != Second::Played || !b.objects.empty()) return;
    // A save of format 1 does not say which thing each object became.
    for (const Id<Thing> id : a.objects) reserved_[0].erase(first.handleOf(Thing::describe(), id).bits);
}

void Pairing::visitDescribed(const Type& type, void* a, void* b, bool isInside) {
    if (&type == &EventSlot::describe()) makeIfOnlyOneHas(*static_cast<Ref*>(a), *static_cast<Ref*>(b), makeEmptyEvent);
    if (&type == &Step::describe() && !isInside) steps.emplace_back(static_cast<Step*>(a), static_cast<Step*>(b));

    if (type.form == Form::Ref) {
        pair(*static_cast<Ref*>(a), *static_cast<Ref*>(b));
    } else if (type.form == Form::Id) {
        pair(first.handleOf(type.element(), *static_cast<RawId*>(a)),
            second.handleOf(type.element(), *static_cast<RawId*>(b)));
    } else if (type.form == Form::Any) {
        Any& one = *static_cast<Any*>(a);
        Any& other = *static_cast<Any*>(b);
        if (one && one.type() == other.type()) visitDescribed(*one.type(), one.data(), other.data());
    } else if (type.form == Form::Record) {
        for (const Layout::Slot& slot : Layout::of(type).slots) {
            if (!slot.field->has(playsOwn) && mayHoldValues(*slot.type))
                visitDescribed(*slot.type, slot.field->in(a), slot.field->in(b), slot.field->name == "steps");
        }
    } else if (type.form == Form::List && mayHoldValues(type.element()) && type.list.size(a) * type.list.size(b) > 0) {
        const Alignment found = type.list.optional ? Alignment{0} : alignItems(type, a, b, leastLikeness());
        for (size_t i = 0; i < found.size(); ++i) {
            if (found[i] != unaligned)
                visitDescribed(type.element(), type.elementOf(a, i), type.elementOf(b, found[i]), isInside);
        }
    }
}

} // namespace clew::update
