// What a Pairing can say of two values, and of two lists.

#include "core/bytes/hash.h"
#include "core/serialise/layout.h"
#include "luawe/update/likeness.h"
#include "sim/tick.h"
#include "sim/update/pairing.h"

#include <set>

namespace clew::update {
namespace {

std::optional<Value> lookUp(const std::unordered_map<u64, Value>& map, Value key) {
    const auto found = map.find(key.bits);
    return found == map.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Value> plainKeyIn(const Side& to, const Side& from, Value key) {
    if (key.is(luawe::Tag::Vector))
        return const_cast<Side&>(to).memory().vector(from.memory().object<luawe::Vector>(key));
    if (!key.is(luawe::Tag::String)) return key;
    const Value found = to.memory().findString(from.memory().text(key));
    return found.isNil() ? std::nullopt : std::optional(found);
}

std::set<std::string_view> namesOfTags(const Side& side, const void* tags) {
    const std::vector<Name>& known = side.play().things.tagNames;
    std::set<std::string_view> names;
    for (size_t i = 0; i < std::min<size_t>(known.size(), 64); ++i) {
        if (static_cast<const Tags*>(tags)->bits >> i & 1) names.insert(side.memory().text(known[i]));
    }
    return names;
}

std::string_view nameOfLayer(const Side& side, Value handle) {
    const std::vector<Layer>& layers = side.play().screen.layers;
    return idOf(handle).index < layers.size() ? std::string_view(layers[idOf(handle).index].name) : "";
}

/// Whether two script tables each have an `id` and a `name`, and share neither.
bool differInBothNames(const Side& first, Value a, const Side& second, Value b) {
    return a.is(luawe::Tag::Table) && b.is(luawe::Tag::Table) &&
           std::ranges::all_of(std::array<std::string_view, 2>{"id", "name"}, [&](std::string_view key) {
               const Value was = first.memory().get(a, key);
               const Value is = second.memory().get(b, key);
               return was.is(luawe::Tag::String) && is.is(luawe::Tag::String) &&
                      !luawe::isRespelt(first.memory().text(was), second.memory().text(is));
           });
}

std::vector<Subject> itemsOf(const Type& list, const void* object) {
    std::vector<Subject> items(list.list.size(object));
    for (size_t i = 0; i < items.size(); ++i) {
        const void* item = list.elementOf(object, i);
        items[i] = list.element().form == Form::Ref ? Subject{*static_cast<const Ref*>(item)}
                                                    : Subject{{}, &list.element(), item};
    }
    return items;
}

} // namespace

std::optional<Value> Pairing::after(Value a) const { return lookUp(after_, a); }

std::optional<Value> Pairing::before(Value b) const { return lookUp(before_, b); }

std::optional<Value> Pairing::keyAfter(Value a) const {
    return first.hasIdentity(a) ? after(a) : plainKeyIn(second, first, a);
}

std::optional<Value> Pairing::keyBefore(Value b) const {
    return second.hasIdentity(b) ? before(b) : plainKeyIn(first, second, b);
}

bool Pairing::same(Value a, Value b) const {
    if (&first == &second && a == b) return true;
    if (first.hasIdentity(a)) {
        if (const std::optional<Value> twin = after(a)) return *twin == b;
        return first.isEntity(a) && second.isEntity(b) && !first.contentsOf(a).type && !second.contentsOf(b).type;
    }
    if (a.is(luawe::Tag::String) && b.is(luawe::Tag::String)) return first.memory().text(a) == second.memory().text(b);
    if (a.is(luawe::Tag::Vector) && b.is(luawe::Tag::Vector))
        return hashOfKey(first.memory(), a) == hashOfKey(second.memory(), b);
    const auto isLayer = [&](Value each) {
        return each.isHandle() && first.api().classOf(each).type == &Layer::describe();
    };
    return isLayer(a) && isLayer(b) ? nameOfLayer(first, a) == nameOfLayer(second, b) : a == b;
}

bool Pairing::same(std::span<const Value> a, std::span<const Value> b) const {
    return std::ranges::equal(a, b, [this](Value one, Value other) { return same(one, other); });
}

bool Pairing::same(const Type& type, const void* a, const void* b) const {
    switch (type.form) {
    case Form::String: return *static_cast<const std::string*>(a) == *static_cast<const std::string*>(b);
    case Form::Ref: return same(*static_cast<const Ref*>(a), *static_cast<const Ref*>(b));
    case Form::Id: {
        const RawId other = *static_cast<const RawId*>(b);
        if (&first == &second) return *static_cast<const RawId*>(a) == other;
        const Value handle = first.handleOf(type.element(), *static_cast<const RawId*>(a));
        if (handle.isNil()) return second.handleOf(type.element(), other).isNil();
        return after(handle) && idOf(*after(handle)) == other;
    }
    case Form::Any: {
        const Any& one = *static_cast<const Any*>(a);
        const Any& other = *static_cast<const Any*>(b);
        return one.type() == other.type() && (!one || same(*one.type(), one.data(), other.data()));
    }
    case Form::List:
        if (type.list.size(a) != type.list.size(b)) return false;
        for (size_t i = 0, count = type.list.size(a); i < count; ++i) {
            if (!same(type.element(), type.elementOf(a, i), type.elementOf(b, i))) return false;
        }
        return true;
    case Form::Record:
        if (&type == &Tags::describe()) return namesOfTags(first, a) == namesOfTags(second, b);
        return std::ranges::all_of(Layout::of(type).slots, [&](const Layout::Slot& slot) {
            return slot.field->has(playsOwn) || same(*slot.type, slot.field->in(a), slot.field->in(b));
        });
    default: return std::memcmp(a, b, type.size) == 0;
    }
}

bool Pairing::mayPair(Value a, Value b) const {
    if (!first.hasIdentity(a) || !second.hasIdentity(b) || after_.contains(a.bits) || before_.contains(b.bits))
        return false;
    if (a.is(luawe::Tag::Buffer) && b.is(luawe::Tag::Buffer))
        return first.bytesOf(a).size() == second.bytesOf(b).size();
    if (!a.isHandle()) return a.tag() == b.tag() && first.functionOf(a) == second.functionOf(b);
    const Side::Described one = first.contentsOf(a);
    const Side::Described other = second.contentsOf(b);
    if (!one.type || !other.type || a.asHandle().kind != b.asHandle().kind) return false;
    const Task* task = one.as<Task>();
    const Task* otherTask = other.as<Task>();
    return !task ||
           (task->step.any.type() == otherTask->step.any.type() && task->timer.isNil() == otherTask->timer.isNil() &&
               first.functionOf(task->thread) == second.functionOf(otherTask->thread));
}

bool Pairing::mayPair(const Subject& a, const Subject& b) const {
    if (!a.type) return mayPair(a.value, b.value);
    return a.type != &Step::describe() ||
           static_cast<const Step*>(a.data)->any.type() == static_cast<const Step*>(b.data)->any.type();
}

Alignment Pairing::alignItems(std::span<const Subject> a, std::span<const Subject> b, double least) const {
    // A probe runs the same code, which makes its objects in the same order.
    if (sort_ == Second::Probe) {
        Alignment same = unchanged(std::min(a.size(), b.size()));
        same.resize(a.size(), unaligned);
        return same;
    }

    std::vector<bool> isNamed;
    const auto identitiesOf = [&](const Side& side, std::span<const Subject> items) {
        std::vector<u64> identities;
        for (const Subject& item : items) {
            const std::optional<Value> twin = &side == &first      ? after(item.value)
                                              : before(item.value) ? std::optional(item.value)
                                                                   : std::nullopt;
            const u64 name = twin ? twin->bits : nameOf(side, item);
            isNamed.push_back(name != 0);
            identities.push_back(name != 0 ? name : digestOf(side, item));
        }
        return identities;
    };
    const std::vector<u64> old = identitiesOf(first, a);
    const std::vector<u64> now = identitiesOf(second, b);
    if (old == now) return unchanged(old.size());

    // Only those that have no equal are sketched.
    std::vector<std::optional<Sketch>> sketches(a.size() + b.size());
    Sketch::Census census;
    const std::unordered_set<u64> inOld(old.begin(), old.end());
    const std::unordered_set<u64> inNow(now.begin(), now.end());
    for (size_t i = 0; i < a.size(); ++i) {
        if (!inNow.contains(old[i])) sketches[i].emplace(first, a[i]).addTo(census);
    }
    for (size_t i = 0; i < b.size(); ++i) {
        if (!inOld.contains(now[i])) sketches[a.size() + i].emplace(second, b[i]).addTo(census);
    }
    for (std::optional<Sketch>& each : sketches) {
        if (each) each->weigh(census);
    }
    const Likeness likeness = [&](u32 was, u32 is) {
        const std::optional<Sketch>& one = sketches[was];
        const std::optional<Sketch>& other = sketches[a.size() + is];
        // Two that have other names are one only if little else has changed.
        const bool areNamed = isNamed[was] && isNamed[a.size() + is];
        const bool isTwiceRenamed = areNamed && differInBothNames(first, a[was].value, second, b[is].value);
        const double enough = std::max(least, isTwiceRenamed ? 0.7 : areNamed ? 0.5 : 0);
        if (!mayPair(a[was], b[is])) return 0.0;
        if (!one || !other) return enough > 0 ? 0 : 0.05;
        const double share = 0.05 + 0.9 * one->likenessTo(*other, true) + 0.05 * one->likenessOfKeysTo(*other);
        if (luawe::isRespelt(nameTextOf(first, a[was]), nameTextOf(second, b[is]))) return 1 + 0.4 * share;
        return enough > 0 && one->likenessTo(*other, false) < enough ? 0 : share;
    };
    return align(old, now, likeness, Moves::Followed);
}

Alignment Pairing::alignItems(const Type& list, const void* a, const void* b, double least) const {
    return alignItems(itemsOf(list, a), itemsOf(list, b), least);
}

} // namespace clew::update
