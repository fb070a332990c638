#include "sim/update/boot/chance.h"

#include "core/bytes/hash.h"
#include "core/serialise/layout.h"
#include "luawe/update/mover.h"

namespace clew::update {
namespace {

using luawe::contentsOf;

/// A table with more keys than this that come and go by chance is a set, and so is kept whole as a list is.
constexpr size_t looseKeyLimit = 2;

void findDifferencesOfTables(const Pairing& pairing, Value a, Value b, bool isProbe, Chance::Differences& found) {
    const luawe::Memory& one = pairing.first.memory();
    const luawe::Memory& other = pairing.second.memory();
    size_t looseKeys = 0;
    const auto listed = static_cast<double>(std::max(one.items(a).size(), other.items(b).size()));
    const auto isListed = [&](Value key) { return key.isNumber() && key.asNumber() >= 1 && key.asNumber() <= listed; };
    other.forEach(b, [&](Value key, Value value) {
        const std::optional<Value> own = pairing.keyBefore(key);
        const Value was = own ? one.get(a, *own) : Value();
        if (isListed(key) || pairing.same(was, value)) return;
        found[b.bits].insert(hashOfKey(other, key));
        looseKeys += was.isNil() || !key.is(luawe::Tag::String) ? 1 : 0;
    });
    one.forEach(a, [&](Value key, Value) {
        const std::optional<Value> own = pairing.keyAfter(key);
        if (isListed(key) || (own && !other.get(b, *own).isNil())) return;
        found[b.bits].insert(hashOfKey(one, key));
        ++looseKeys;
    });
    if (looseKeys > (isProbe ? looseKeyLimit : 0) || !pairing.same(one.items(a), other.items(b)))
        found[b.bits].insert(Chance::contents);
}

void findDifferences(const Pairing& pairing, bool isProbe, Chance::Differences& found) {
    const luawe::Memory& one = pairing.first.memory();
    const luawe::Memory& other = pairing.second.memory();
    for (const auto& [a, b] : pairing.pairs) {
        if (a.is(luawe::Tag::Table)) findDifferencesOfTables(pairing, a, b, isProbe, found);
        if (a.is(luawe::Tag::Cell) && !pairing.same(contentsOf(one, a), contentsOf(other, b)))
            found[b.bits].insert(Chance::contents);
        if (pairing.first.bytesOf(a) != pairing.second.bytesOf(b)) found[b.bits].insert(Chance::contents);

        const std::vector<Side::Variable> variables = pairing.second.variablesOf(b);
        for (const auto& [id, stored] : pairing.first.variablesOf(a)) {
            const auto twin = std::ranges::find(variables, id, &Side::Variable::id);
            if (twin != variables.end() && !pairing.same(contentsOf(one, stored), contentsOf(other, twin->stored)))
                found[Value().bits].insert(id.key());
        }

        const Side::Described was = pairing.first.contentsOf(a);
        const Side::Described is = pairing.second.contentsOf(b);
        if (!was.type || was.type != is.type) continue;
        for (const Layout::Slot& slot : Layout::of(*was.type).slots) {
            if (!slot.field->has(playsOwn) &&
                !pairing.same(*slot.type, slot.field->in(was.data), slot.field->in(is.data)))
                found[b.bits].insert(hashBytes(slot.field->name));
        }
    }
    for (size_t slot = 0; slot < one.globals.size(); ++slot) {
        if (!pairing.same(one.globals[slot], other.globals[slot])) found[Value().bits].insert(~u64{slot});
    }
}

/// A thing together with the objects that are its own, or any other handle alone.
std::vector<Value> withItsParts(const Side& side, Value handle) {
    const Thing* thing = side.contentsOf(handle).as<Thing>();
    std::vector<Value> all = thing ? std::vector<Value>{handle, thing->part, thing->data, thing->hit}
                                   : std::vector{handle};
    std::erase(all, Value());
    return all;
}

} // namespace

Chance::Chance(const Pairing& edits, const std::deque<Pairing>& probes) {
    Differences edited;
    findDifferences(edits, false, edited);
    for (const Pairing& probe : probes) findDifferences(probe, true, drawn_);
    for (const auto& [object, slots] : drawn_) {
        for (const Slot slot : slots) {
            if (const auto found = edited.find(object); found != edited.end() && found->second.contains(slot))
                conflicts_[object].insert(slot);
        }
    }
    keepLists(edits.second, edited);
    keepGroups(edits, probes);
}

bool Chance::keeps(Value fresh, Slot slot) const {
    const auto found = conflicts_.find(fresh.bits);
    return keepsAllOf(fresh) || (found != conflicts_.end() && found->second.contains(slot));
}

void Chance::keepLists(const Side& fresh, const Differences& edited) {
    const luawe::Memory& memory = fresh.memory();
    std::unordered_map<u64, std::vector<Value>> listedIn;
    std::vector<std::pair<Value, Value>> keyed;
    for (const Value object : fresh.objects) {
        for (const Side::Variable& variable : fresh.variablesOf(object))
            ++references_[contentsOf(memory, variable.stored).bits];
        if (!object.is(luawe::Tag::Table)) continue;
        memory.forEach(object, [&](Value key, Value item) {
            if (!fresh.hasIdentity(item)) return;
            ++references_[item.bits];
            if (key.isNumber())
                listedIn[item.bits].push_back(object);
            else
                keyed.emplace_back(object, item);
        });
    }
    const auto withTheirLists = [&](std::vector<Value> pending) {
        std::set<u64> lists;
        while (!pending.empty()) {
            const u64 item = pending.back().bits;
            pending.pop_back();
            for (const Value list : listedIn[item]) {
                if (lists.insert(list.bits).second) pending.push_back(list);
            }
        }
        return lists;
    };
    const auto objectsIn = [](const Differences& differences) {
        std::vector<Value> objects;
        for (const auto& [bits, slots] : differences) objects.emplace_back(Ref{bits});
        return objects;
    };

    // A list of things that are made by chance is too, and one item that came out otherwise spoils all of it.
    std::vector<Value> spoilt = objectsIn(conflicts_);
    for (const u64 list : withTheirLists(objectsIn(drawn_))) {
        drawn_[list].insert(contents);
        const auto found = edited.find(list);
        if (found == edited.end() || !found->second.contains(contents)) continue;
        conflicts_[list].insert(contents);
        spoilt.emplace_back(Ref{list});
    }
    for (const u64 list : withTheirLists(spoilt)) conflicts_[list].insert(contents);
    for (const auto& [bits, slots] : conflicts_) {
        if (const Value list = Ref{bits}; list.is(luawe::Tag::Table) && slots.contains(contents))
            keepWhole(fresh, list);
    }
    for (const auto& [holder, item] : keyed) {
        if (keepsAllOf(item)) holders_.insert(holder.bits);
    }
}

void Chance::keepWhole(const Side& fresh, Value root) {
    for (std::vector<Value> pending{root}; !pending.empty();) {
        const Value object = pending.back();
        pending.pop_back();
        if (!whole_.insert(object.bits).second || !object.is(luawe::Tag::Table)) continue;
        fresh.memory().forEach(object, [&](Value, Value item) {
            // What others refer to as well, such as a monster's kind, is a definition.
            if (item.is(luawe::Tag::Table) && (drawn_.contains(item.bits) || references_[item.bits] == 1))
                pending.push_back(item);
        });
    }
}

void Chance::keepGroups(const Pairing& edits, const std::deque<Pairing>& probes) {
    const Side& fresh = edits.second;
    const auto anyPartIn = [&](const Differences& differences, Value handle) {
        return std::ranges::any_of(
            withItsParts(fresh, handle), [&](Value part) { return differences.contains(part.bits); });
    };

    struct Group {
        std::vector<Value> members;
        std::set<u32> basePaths;
        bool isDrawn = false;
        bool isOtherwise = false; ///< Than in the base.
    };
    std::map<u32, Group> groups;
    std::unordered_map<u64, u32> basePathOf;
    std::set<u32> shrunk;
    for (const BootRecord::Made& made : edits.first.record.made) {
        if (!made.isPlaced) basePathOf[made.handle.bits] = made.path;
        if (!made.isPlaced && !edits.after(made.handle)) shrunk.insert(made.path);
    }
    for (const BootRecord::Made& made : fresh.record.made) {
        if (made.isPlaced) continue;
        Group& group = groups[made.path];
        const std::optional<Value> former = edits.before(made.handle);
        group.members.emplace_back(made.handle);
        group.isDrawn |= anyPartIn(drawn_, made.handle) ||
                         std::ranges::any_of(probes, [&](const Pairing& probe) { return !probe.before(made.handle); });
        group.isOtherwise |= !former || anyPartIn(conflicts_, made.handle);
        if (const auto path = former ? basePathOf.find(former->bits) : basePathOf.end(); path != basePathOf.end()) {
            group.basePaths.insert(path->second);
            group.isOtherwise |= shrunk.contains(path->second);
        }
    }

    std::set<u32> keptPaths;
    for (const auto& [path, group] : groups) {
        if (!group.isDrawn || !group.isOtherwise || group.basePaths.empty()) continue;
        keptPaths.insert(group.basePaths.begin(), group.basePaths.end());
        for (const Value member : group.members) {
            withheld_.insert(member.bits);
            if (group.members.size() == 1) continue;
            for (const Value part : withItsParts(fresh, member)) whole_.insert(part.bits);
        }
    }
    // A new statement's draws may rest on a dungeon that the player does not have.
    for (const auto& [path, group] : groups) {
        if (!group.isDrawn || whole_.empty()) continue;
        for (const Value member : group.members) withheld_.insert(member.bits);
    }
    for (const BootRecord::Made& made : edits.first.record.made) {
        if (!made.isPlaced && keptPaths.contains(made.path)) spared_.insert(made.handle.bits);
    }
}

} // namespace clew::update
