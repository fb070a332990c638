// Tables. Their order, their length and the positions of their entries depend only on what a script did,
// never on how much room they have, because a save keeps the first and not the second.

#include "luawe/heap/memory.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace clew::luawe {
namespace {

/// Takes the place of a deleted entry's key once that key has been added again, or is gone.
constexpr Value replacedKey(Tag::Marker);

u8 roomCodeFor(u32 room) {
    return static_cast<u8>(room <= Table::scanLimit ? room : std::bit_width(room - 1) + Table::roomCodeBias);
}

/// A vector is a key by its parts, not by where it lies.
u32 filterBitOf(Value key) { return key.is(Tag::Vector) ? 1 : Table::filterBit(key); }

Value asKey(Value key) { return key.asNumber() == 0 ? Value::realNumber(0) : key; }

} // namespace

Value Memory::table(u32 arrayRoom, u32 entryRoom) {
    Table made{.arrayRoom = arrayRoom, .roomCode = roomCodeFor(entryRoom)};
    const Value value(Tag::Table, heap.allocate(sizeof(Table)));
    if (entryRoom > 0) made.entries = heap.allocate(Table::entriesSizeFor(made.entryRoom()));
    if (arrayRoom > 0) made.array = heap.allocate(u64{arrayRoom} * sizeof(Value));
    if (entryRoom > Table::scanLimit)
        std::memset(
            static_cast<void*>(heap.at<Entry>(made.entries) + made.entryRoom()), 0, made.entryRoom() * sizeof(u64));
    object<Table>(value) = made;
    return value;
}

Value Memory::list(std::span<const Value> values) {
    const Value made = table(static_cast<u32>(values.size()));
    setRange(made, 0, values);
    return made;
}

Value Memory::clone(Value table) {
    const Table from = object<Table>(table);
    const Value made = this->table(from.length, from.entryRoom());
    Table& to = object<Table>(made);
    std::memcpy(heap.at<char>(to.array), heap.at<char>(from.array), from.length * sizeof(Value));
    std::memcpy(heap.at<char>(to.entries), heap.at<char>(from.entries), Table::entriesSizeFor(from.entryRoom()));
    to.length = from.length;
    to.used = from.used;
    to.metatable = from.metatable;
    to.filter = from.filter;
    to.wholeKeys = from.wholeKeys;
    to.origin = from.origin;
    return made;
}

u32* Memory::indexSlot(const Table& table, Value key) const {
    if (!key.is(Tag::Vector)) return probe(table, key.bits, [&](Value there) { return there == key; });
    const Vector parts = object<Vector>(key);
    const u64 bits = Value::number(parts.x * 1000003.0 + parts.y * 1009.0 + parts.z + 0.0).bits;
    return probe(table, bits, [&](Value there) { return there == key || rawEqual(there, key); });
}

Entry* Memory::findVector(const Table& table, Value key) const {
    if ((table.filter & filterBitOf(key)) == 0) return nullptr;
    if (table.roomCode > Table::scanLimit) {
        const u32 position = *indexSlot(table, key);
        return position == 0 ? nullptr : heap.at<Entry>(table.entries) + position - 1;
    }
    for (Entry& entry : entries(table)) {
        if (entry.key == key || rawEqual(entry.key, key)) return &entry;
    }
    return nullptr;
}

Value Memory::get(Value table, std::string_view key) const {
    // An observer must hear of a key that no table has yet.
    return get(table, observer ? const_cast<Memory*>(this)->string(key) : findString(key));
}

Value Memory::get(Value table, Value key) const {
    if (observer) [[unlikely]]
        observer->reads(table, key);
    const Table& t = object<Table>(table);
    if (u32 whole = 0; toWhole(key.asNumber(), whole) && whole - 1 < t.length) return items(t)[whole - 1];
    const Entry* entry = findEntry(t, asKey(key));
    return entry ? entry->value : Value();
}

void Memory::checkWritable(Value table) const {
    if (object<Table>(table).frozen) raise("attempt to modify a readonly table");
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the heap.
bool Memory::setFrozen(Value table, bool isFrozen) {
    const bool wasFrozen = object<Table>(table).frozen;
    object<Table>(table).frozen = isFrozen;
    return wasFrozen;
}

void Memory::set(Value table, Value key, Value value) {
    checkWritable(table);
    if (observer) [[unlikely]]
        observer->writes(table, key, value);
    barrier(value);
    Table& t = object<Table>(table);
    if (u32 whole = 0; toWhole(key.asNumber(), whole) && whole - 1 <= t.length) {
        if (whole > t.length) return append(table, value);
        items(t)[whole - 1] = value;
        while (t.length > 0 && items(t).back().isNil()) --t.length;
        return;
    }

    key = asKey(key);
    if (Entry* entry = findEntry(t, key)) {
        if (value.isNil() || !entry->value.isNil() || entry == &entries(t).back()) {
            entry->value = value;
            return;
        }
    } else {
        if (key.isNil()) raise("table index is nil");
        if (key.bits == Value::nanBits) raise("table index is NaN");
        if (key.is(Tag::Vector) && !rawEqual(key, key)) raise("table index contains NaN");
        if (value.isNil()) return;
    }

    // Looking only at powers of two keeps the count's cost constant for each key added.
    if (t.used >= Table::tidyingSize && (t.used & (t.used - 1)) == 0 &&
        std::ranges::count(entries(t), Value(), &Entry::value) >= static_cast<std::ptrdiff_t>(t.used / 2)) {
        rebuildEntries(table, t.entryRoom(), true);
    }
    addEntry(table, {key, value});
}

void Memory::addEntry(Value table, Entry entry) {
    barrier(entry.key);
    if (const Table& t = object<Table>(table); t.used == t.entryRoom())
        rebuildEntries(table, std::max(4U, std::bit_ceil(t.used + 1)), false);
    Table& t = object<Table>(table);
    if (entry.key != replacedKey) {
        u32* slot = t.roomCode > Table::scanLimit ? indexSlot(t, entry.key) : nullptr;
        Entry* deleted = !slot ? findEntry(t, entry.key) : *slot != 0 ? &entries(t)[*slot - 1] : nullptr;
        if (deleted) *deleted = {replacedKey, {}};
        if (slot) *slot = t.used + 1;
    }
    heap.at<Entry>(t.entries)[t.used++] = entry;
    t.filter |= filterBitOf(entry.key);
    if (u32 whole = 0; toWhole(entry.key.asNumber(), whole) && whole > 0) t.wholeKeys = true;
}

void Memory::rebuildEntries(Value table, u32 room, bool dropDeleted) {
    const u32 from = object<Table>(table).entries;
    const u32 to = room == object<Table>(table).entryRoom() ? from : heap.allocate(Table::entriesSizeFor(room));
    if (marking) heap.mark(to, Table::entriesSizeFor(room));
    Table& t = object<Table>(table);
    const std::span<const Entry> old = entries(t);
    t.entries = to;
    t.roomCode = roomCodeFor(room);
    t.used = 0;
    t.filter = 0;
    if (room > Table::scanLimit) std::memset(static_cast<void*>(heap.at<Entry>(to) + room), 0, room * sizeof(u64));
    for (const Entry entry : old) {
        if (dropDeleted && entry.value.isNil()) continue;
        heap.at<Entry>(to)[t.used++] = entry;
        t.filter |= filterBitOf(entry.key);
        if (room > Table::scanLimit && entry.key != replacedKey) *indexSlot(t, entry.key) = t.used;
    }
}

void Memory::reserveArray(Value table, u64 length) {
    const u32 old = object<Table>(table).arrayRoom;
    if (length <= old) return;
    const u64 room = std::max({length, u64{old} * 2, u64{4}});
    const u32 array = heap.allocate(room * sizeof(Value));
    if (marking) heap.mark(array, room * sizeof(Value));
    Table& t = object<Table>(table);
    std::memcpy(heap.at<char>(array), heap.at<char>(t.array), t.length * sizeof(Value));
    t.array = array;
    t.arrayRoom = static_cast<u32>(room);
}

/// Moves in the entries that now follow the array, then drops any nils at its end.
void Memory::settleArray(Value table) {
    while (object<Table>(table).wholeKeys) {
        const u32 length = object<Table>(table).length;
        Entry* entry = findEntry(object<Table>(table), Value::realNumber(length + 1));
        if (!entry || entry->value.isNil()) break;
        const Value value = std::exchange(entry->value, {});
        reserveArray(table, length + 1);
        Table& t = object<Table>(table);
        heap.at<Value>(t.array)[t.length++] = value;
    }
    Table& t = object<Table>(table);
    while (t.length > 0 && items(t).back().isNil()) --t.length;
}

void Memory::append(Value table, Value value) {
    checkWritable(table);
    if (value.isNil()) return;
    barrier(value);
    reserveArray(table, object<Table>(table).length + 1);
    Table& t = object<Table>(table);
    heap.at<Value>(t.array)[t.length++] = value;
    if (t.wholeKeys) settleArray(table);
}

void Memory::setRange(Value table, u32 first, std::span<const Value> values) {
    checkWritable(table);
    if (values.empty()) return;
    const u64 end = u64{first} + values.size();
    reserveArray(table, end);
    Table& t = object<Table>(table);
    for (; t.length < end; ++t.length) {
        Entry* entry = t.wholeKeys ? findEntry(t, Value::realNumber(t.length + 1)) : nullptr;
        heap.at<Value>(t.array)[t.length] = entry ? std::exchange(entry->value, {}) : Value();
    }
    for (size_t i = 0; i < values.size(); ++i) {
        barrier(values[i]);
        items(t)[first + i] = values[i];
    }
    settleArray(table);
}

void Memory::clear(Value table) {
    checkWritable(table);
    Table& t = object<Table>(table);
    t.length = 0;
    t.wholeKeys = false;
    // Room that goes mostly unused is given up, so that clearing costs no more than the filling did.
    if (t.used < t.entryRoom() / 4) t.roomCode = 0;
    t.used = 0;
    rebuildEntries(table, t.entryRoom(), true);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the heap.
void Memory::prune(
    Value table, const std::function<bool(Value)>& isKeyGone, const std::function<bool(Value)>& isValueGone) {
    Table& t = object<Table>(table);
    std::ranges::replace_if(items(t), std::cref(isValueGone), Value());
    while (t.length > 0 && items(t).back().isNil()) --t.length;
    for (Entry& entry : entries(t)) {
        if (isKeyGone(entry.key))
            entry = {replacedKey, {}};
        else if (isValueGone(entry.value))
            entry.value = {};
    }
}

bool Memory::next(const Table& table, Cursor& cursor, Entry& pair) const {
    u32& at = cursor.position;
    while (at < table.length) {
        const Value value = items(table)[at++];
        pair = {Value::realNumber(at), value};
        if (!value.isNil()) return true;
    }
    for (at = std::max(at, Cursor::entries); at - Cursor::entries < table.used;) {
        pair = entries(table)[at++ - Cursor::entries];
        if (!pair.value.isNil()) return true;
    }
    return false;
}

Cursor Memory::cursorAfter(const Table& table, Value key) const {
    if (key.isNil()) return {};
    u32 whole = 0;
    const bool counts = toWhole(key.asNumber(), whole) && whole > 0;
    if (counts && whole <= table.length) return {whole};
    if (const Entry* entry = findEntry(table, asKey(key))) {
        return {Cursor::entries + static_cast<u32>(entry - entries(table).data()) + 1};
    }
    // Deleting the array's last item shortens it.
    if (!counts) raise("invalid key to 'next'");
    return {Cursor::entries};
}

} // namespace clew::luawe
