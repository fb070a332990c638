#include "sim/update/merge/merge.h"

#include "core/bytes/hash.h"
#include "luawe/update/mover.h"
#include "luawe/update/objects/reshaper.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/update/merge/maps.h"
#include "sim/update/merge/members.h"
#include "sim/update/merge/sequences.h"
#include "sim/update/merge/shown_texts.h"

namespace clew::update {

Merge::Merge(const Given& given)
    : tick(given.tick), edition(given.edition), edits(given.edits), played(given.played), base(edits.first),
      fresh(edits.second), saved(played.second), constructors(given.constructors), importer(tick, edits, played),
      changes(tick.play, tick.vm.program), chance_(given.chance), laterMaps_(given.laterMaps), data_(given.data),
      isWhole_(given.isWhole) {
    for (const auto& [was, is] : edits.pairs) {
        const std::optional<Value> own = played.after(was);
        // What stands in for a table of `data` is paired with none of the new game's.
        if (own && (own->isHandle() ? was.isHandle() : own->tag() == was.tag() && saved.hasIdentity(*own)))
            triples_.push_back({was, is, *own});
    }
    for (const Value object : saved.objects) {
        if (object.isHandle() && !saved.isEntity(object) && !played.before(object)) ofPlay_.insert(object.bits);
    }
    heldByState_ = base.heldByState();
}

Diagnostics Merge::mergeGame() {
    luawe::Mover mover(tick.vm);
    luawe::Reshaper reshaper(tick.vm.program, constructors, tick.memory);
    noteTablesOfPlay(reshaper);
    ShownTexts shown(*this, oldGame(), data_);
    SequencesOfPlay sequences(*this, oldGame());
    noteCountingLoops();
    noteTemplates();
    addLayers();
    chooseEntities();
    mergeLayers();
    mergeFileLocals(mover);
    for (const Value object : saved.objects) {
        if (object.is(luawe::Tag::Closure)) mergeClosure(object);
    }
    for (const Triple& each : triples_) {
        if (!heldByState_.contains(each.base.bits)) mergeObject(each);
    }
    mergeFloor();
    importer.finish();
    moveLocalsIntoFields();

    removeEntities();
    arrangeThings();
    mergeMaps(*this, laterMaps_, chance_);
    for (const Kit* kit : isWhole_ ? tick.game.kits : Kits()) {
        if (const auto* updatable = kit->as<Updatable>())
            updatable->merge(*this);
        else
            mergeKitState(*kit->traits.state);
    }
    reviseSteps();
    importer.finish();
    renumberListeners();
    moveCursors();
    reviseThingsOfTemplates();
    Diagnostics leftovers = moveCode(mover, reshaper);
    renewLimits();
    const luawe::GameReader now = mergedGame(mover);
    sequences.revise(now, revisedSteps_);
    for (const auto& work : lastWork_) work(now);
    rewordWhatIsShown(shown, now);
    warnOfMissingImages();
    warnOfMovedPositions(now);
    return leftovers;
}

void Merge::mergeState() {
    for (const Triple& each : triples_) {
        if (heldByState_.contains(each.base.bits)) mergeObject(each);
    }
    importer.finish();

    std::vector<Record>& records = tick.play.state.records;
    for (const Record& each : fresh.play().state.records) {
        const bool isNew = peekCount(base.play().state.records, each.key) == 0 && peekCount(records, each.key) == 0;
        if (isNew && (each.key.starts_with("known:") || each.key.starts_with("noted:")))
            countIn(records, each.key) = each.count;
    }
}

u64 Merge::identityInBase(Value value) const {
    if (!base.hasIdentity(value)) return hashOfKey(base.memory(), value);
    const std::optional<Value> own = played.after(value);
    return own ? own->bits : mixBits(value.bits, 2);
}

u64 Merge::identityInFresh(Value value) const {
    if (!fresh.hasIdentity(value)) return hashOfKey(fresh.memory(), value);
    if (const std::optional<Value> former = edits.before(value)) return identityInBase(*former);
    const std::optional<Value> own = importer.find(value);
    return own ? own->bits : mixBits(value.bits, 3);
}

void Merge::mergeObject(const Triple& object) {
    if (object.base.is(luawe::Tag::Thread)) return mergeFrames(object);
    if (chance_.keepsAllOf(object.fresh)) return;
    if (object.base.isHandle()) return mergeNative(object);
    if (object.base.is(luawe::Tag::Table)) return mergeTable(object);
    if (object.saved.is(luawe::Tag::Buffer) && !chance_.keeps(object.fresh, Chance::contents)) {
        // Nothing says where one of its numbers ends, so it takes the new bytes only if play has changed none.
        auto& buffer = tick.memory.object<luawe::Buffer>(object.saved);
        const std::string_view is = fresh.bytesOf(object.fresh);
        if (buffer.view() == base.bytesOf(object.base) && buffer.length == is.size())
            std::ranges::copy(is, buffer.bytes().begin());
    }
    if (object.base.is(luawe::Tag::Cell) && !chance_.keeps(object.fresh, Chance::contents)) {
        const Value is = luawe::contentsOf(fresh.memory(), object.fresh);
        if (changes.fields.contains({object.saved.bits, Value().bits}) ||
            !takesNew(luawe::contentsOf(base.memory(), object.base), is, luawe::contentsOf(tick.memory, object.saved)))
            return;
        const Value value = importer.bring(is);
        tick.memory.object<luawe::Cell>(object.saved).value = value;
    }
}

void Merge::mergeTable(const Triple& table) {
    const luawe::Memory& was = base.memory();
    const luawe::Memory& is = fresh.memory();
    luawe::Memory& memory = tick.memory;
    const auto& oldTable = was.object<luawe::Table>(table.base);
    const auto& newTable = is.object<luawe::Table>(table.fresh);
    const bool wasFrozen = memory.setFrozen(table.saved, false);
    const bool keepsOldKeys = heldByState_.contains(table.base.bits) || chance_.keepsOldKeysOf(table.fresh);
    if (!keepsOldKeys && !edits.same(was.items(oldTable), is.items(newTable))) mergeList(table);

    const auto listed = static_cast<double>(std::max(oldTable.length, newTable.length));
    const auto isListed = [&](Value key) {
        u32 whole = 0;
        return key.isNumber() && luawe::toWhole(key.asNumber(), whole) && whole >= 1 && whole <= listed;
    };
    was.forEach(table.base, [&](Value key, Value value) {
        const std::optional<Value> newKey = edits.keyAfter(key);
        const Value now = newKey ? is.get(table.fresh, *newKey) : Value();
        if (keepsOldKeys || isListed(key) || edits.same(value, now) || (now.isNil() && !isWhole_)) return;
        const std::optional<Value> ownKey = played.keyAfter(key);
        const Value own = ownKey ? memory.get(table.saved, *ownKey) : Value();
        if (!ownKey || !played.same(value, own) || changes.fields.contains({table.saved.bits, ownKey->bits}) ||
            chance_.keeps(table.fresh, hashOfKey(was, key)))
            return;
        if (now.isNil() && own.is(luawe::Tag::Closure) && key.is(luawe::Tag::String))
            removedMethods_.push_back({table.saved, *ownKey, own});
        noteRewording(value, now);
        memory.set(table.saved, *ownKey, importer.bring(now));
    });
    is.forEach(table.fresh, [&](Value key, Value value) {
        const std::optional<Value> oldKey = edits.keyBefore(key);
        if (isListed(key) || (oldKey && !was.get(table.base, *oldKey).isNil()) ||
            chance_.keeps(table.fresh, hashOfKey(is, key)))
            return;
        const Value ownKey = importer.bring(key);
        if (memory.get(table.saved, ownKey).isNil()) memory.set(table.saved, ownKey, importer.bring(value));
    });

    const auto metatableOf = [](const luawe::Table& each) {
        return each.metatable == 0 ? Value() : Value(luawe::Tag::Table, each.metatable);
    };
    if (takesNew(metatableOf(oldTable), metatableOf(newTable), metatableOf(memory.object<luawe::Table>(table.saved)))) {
        const u32 metatable = importer.bring(metatableOf(newTable)).payload();
        memory.object<luawe::Table>(table.saved).metatable = metatable;
    }
    memory.setFrozen(table.saved, wasFrozen == (oldTable.frozen != 0) ? newTable.frozen != 0 : wasFrozen);
}

bool Merge::holdsAny(const Side& side, Value item, const std::unordered_set<u64>& entities) {
    bool holds = entities.contains(item.bits);
    if (item.is(luawe::Tag::Table))
        side.memory().forEach(item, [&](Value, Value inner) { holds |= entities.contains(inner.bits); });
    return holds;
}

/// Numbers that are found by their positions, such as a count for each crop or a row of a grid: play has changed some,
/// but has neither added nor removed any, and the new game has more after them.
bool Merge::isGrownArray(const Triple& table) const {
    const std::span<const Value> was = base.memory().items(table.base);
    const std::span<const Value> is = fresh.memory().items(table.fresh);
    const auto isCell = [](Value item) { return item.isNumber() || item == Value::boolean(item.isTruthy()); };
    return !was.empty() && tick.memory.items(table.saved).size() == was.size() && is.size() > was.size() &&
           std::ranges::all_of(is, isCell) && edits.same(was, is.first(was.size()));
}

void Merge::mergeList(const Triple& table) {
    if (chance_.keeps(table.fresh, Chance::contents)) return;
    luawe::Memory& memory = tick.memory;
    const std::span<const Value> was = base.memory().items(table.base);
    const std::span<const Value> is = fresh.memory().items(table.fresh);
    const std::vector<Value> own(memory.items(table.saved).begin(), memory.items(table.saved).end());

    std::vector<Value> merged;
    if (played.same(was, own)) {
        if (!isWhole_ && is.size() < was.size()) return;
        for (const Value item : is) merged.push_back(importer.bring(item));
    } else if (isGrownArray(table)) {
        merged = own;
        merged.insert(merged.end(), is.begin() + std::ssize(own), is.end());
        tick.requests.warnings.push_back(
            {.message = fmt::format(
                 "a list of {} numbers that play had changed is now {} long; the new ones were put at its end",
                 own.size(), is.size())});
    } else {
        // The list is play's. But it must not keep a thing that the update removes, or lack one that it adds.
        std::array<std::vector<u64>, 3> identities;
        std::vector<Value> offered;
        for (const Value item : was) {
            if (edits.after(item) || holdsAny(base, item, removed_)) identities[0].push_back(identityInBase(item));
        }
        std::vector<u64> known = identities[0];
        std::ranges::sort(known);
        for (const Value item : is) {
            if (!std::ranges::binary_search(known, identityInFresh(item)) && !holdsAny(fresh, item, added_)) continue;
            identities[1].push_back(identityInFresh(item));
            offered.push_back(item);
        }
        for (const Value item : own) identities[2].push_back(item.bits);
        const auto concerns = [&](const Side& side, std::span<const Value> items, const auto& entities) {
            return std::ranges::any_of(items, [&](Value item) { return holdsAny(side, item, entities); });
        };
        if (!concerns(base, was, removed_) && !concerns(fresh, is, added_)) return;
        for (const Pick& each : mergeMembers(identities[0], identities[1], identities[2]))
            merged.push_back(each.isNew ? importer.bring(offered[each.position]) : own[each.position]);
    }
    const auto bitsOf = [](std::span<const Value> items) {
        std::vector<u64> bits;
        for (const Value item : items) bits.push_back(item.bits);
        return bits;
    };
    const Likeness likeness = [&](u32 before, u32 after) {
        // Tables that are one item have been paired already.
        if (own[before].is(luawe::Tag::Table) && merged[after].is(luawe::Tag::Table)) return 0.0;
        const bool areTexts = own[before].is(luawe::Tag::String) && merged[after].is(luawe::Tag::String);
        return areTexts ? 0.05 + likenessOfTexts(memory.text(own[before]), memory.text(merged[after])) : 0.05;
    };
    relisted_[table.saved.bits] = align(bitsOf(own), bitsOf(merged), likeness, Moves::Ignored);
    for (size_t i = own.size(); i > merged.size(); --i)
        memory.set(table.saved, Value::number(static_cast<double>(i)), Value());
    memory.setRange(table.saved, 0, merged);
}

} // namespace clew::update
