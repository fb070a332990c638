#pragma once

#include "core/maths/random.h"
#include "luawe/heap/interner.h"

#include <functional>
#include <unordered_map>

namespace clew::luawe {

/// Where a walk through a table has got to. The array's items count up from 0, the entries from `entries`.
struct Cursor {
    static constexpr u32 entries = 1U << 31;
    u32 position = 0;
};

/// Hears of each use of Memory::get and Memory::set, before it is made.
class TableObserver {
public:
    virtual void reads(Value table, Value key) = 0;
    virtual void writes(Value table, Value key, Value value) = 0;

protected:
    ~TableObserver() = default;
};

/// All that scripts can change. It is a value: assigning it copies every table, closure and stopped thread.
///
/// Nothing is collected inside these functions, so what they make needs no protecting until the VM next runs.
/// The table functions are raw: they ignore metatables. memory.cpp, table.cpp and marking.cpp share it.
class Memory {
public:
    Memory();

    Heap heap;
    std::vector<Value> globals;
    std::vector<Value> modules; ///< What each script returned to require, once it has.
    /// While retired code runs: a table of the new files' own locals, which its frames may need when they move.
    Value fileLocals;
    Random random; ///< Behind math.random.
    /// What tostring shows in place of an address, by the object's offset. Each is numbered when it is first shown.
    std::unordered_map<u32, u64> labels;
    u64 lastLabel = 0;

    /// What a copy copies.
    [[nodiscard]] u64 bytes() const { return heap.size() + heap.size() / granule / 4 + strings_.bytes(); }

    template <class T> [[nodiscard]] T& object(Value value) const { return *heap.at<T>(value.payload()); }
    [[nodiscard]] std::string_view text(Value string) const { return object<String>(string).view(); }
    /// Empty for nil.
    [[nodiscard]] std::string_view text(Name name) const {
        return name.isNil() ? std::string_view() : text(Value(name));
    }

    Value string(std::string_view text) { return strings_.intern(heap, text); }
    /// Nil when no script or table can be holding such a string.
    [[nodiscard]] Value findString(std::string_view text) const { return strings_.find(heap, text); }
    Value vector(Vector parts);
    Value cell(Value value);
    /// Those bytes, and then zeros up to `length`.
    Value buffer(std::string_view bytes, u64 length = 0);
    Value proxy(Value metatable) { return Value(Tag::Proxy, cell(metatable).payload()); }
    Value bound(u32 native, std::span<const Value> values);
    Value thread(Value function);
    /// Makes room in a thread's block, whose contents are lost.
    void resizeThread(Value thread, u32 slots, u32 frames);

    Value table(u32 arrayRoom = 0, u32 entryRoom = 0);
    Value list(std::span<const Value> values);
    /// A shallow copy that is not frozen.
    Value clone(Value table);
    [[nodiscard]] Value get(Value table, Value key) const;
    [[nodiscard]] Value get(Value table, std::string_view key) const;
    /// Refuses a frozen table, and a key that is nil or NaN.
    void set(Value table, Value key, Value value);
    void set(Value table, std::string_view key, Value value) { set(table, string(key), value); }
    void append(Value table, Value value);
    void reserveArray(Value table, u64 length);
    /// Stores `values` from key `first + 1` on and makes the array reach them, whatever holes that leaves.
    void setRange(Value table, u32 first, std::span<const Value> values);
    /// The array part. Valid until the next allocation.
    [[nodiscard]] std::span<Value> items(Value table) const { return items(object<Table>(table)); }
    [[nodiscard]] std::span<Value> items(const Table& table) const {
        return {heap.at<Value>(table.array), table.length};
    }
    [[nodiscard]] std::span<Entry> entries(const Table& table) const {
        return {heap.at<Entry>(table.entries), table.used};
    }
    /// The entry for a key, even a deleted one, or null. A number must not be -0.
    [[nodiscard]] Entry* findEntry(const Table& table, Value key) const {
        if (key.is(Tag::Vector)) [[unlikely]]
            return findVector(table, key);
        if ((table.filter & Table::filterBit(key)) == 0) return nullptr;
        auto* const all = heap.at<Entry>(table.entries);
        if (table.roomCode <= Table::scanLimit) {
            for (u32 i = 0; i < table.used; ++i) {
                if (all[i].key == key) return all + i;
            }
            return nullptr;
        }
        const u32 position = *probe(table, key.bits, [&](Value there) { return there == key; });
        return position == 0 ? nullptr : all + position - 1;
    }
    /// Adds a name that the table has never had, if that takes no more than writing it.
    [[gnu::always_inline]] bool tryAddField(Table& table, Value name, Value value) {
        if (table.used >= table.roomCode || table.roomCode > Table::scanLimit || value.isNil() || table.frozen)
            return false;
        heap.at<Entry>(table.entries)[table.used++] = {name, value};
        table.filter |= Table::filterBit(name);
        barrier(value);
        return true;
    }
    /// Adds an entry without asking whether the key is there or belongs in the array.
    void addEntry(Value table, Entry entry);
    void clear(Value table);
    /// Deletes the pairs whose key or value is gone, even from a frozen table. A loop through it can go on.
    void prune(Value table, const std::function<bool(Value)>& isKeyGone, const std::function<bool(Value)>& isValueGone);
    void checkWritable(Value table) const;
    /// Gives whether it was.
    bool setFrozen(Value table, bool isFrozen);

    /// The pair at or after `cursor`, which moves past it.
    bool next(const Table& table, Cursor& cursor, Entry& pair) const;
    /// The cursor just past `key`. Refuses a key that the table never had.
    [[nodiscard]] Cursor cursorAfter(const Table& table, Value key) const;
    /// Calls `visit(key, value)` for each pair in order. It may allocate.
    template <class Visit> void forEach(Value table, Visit visit) const {
        Entry pair;
        for (Cursor cursor; next(object<Table>(table), cursor, pair);) visit(pair.key, pair.value);
    }

    /// Of a table or a proxy, or else nil.
    [[nodiscard]] Value metatableOf(Value value) const;
    [[nodiscard]] Value metamethod(Value value, Meta meta) const;
    /// False only if the table's metatable surely lacks it.
    [[nodiscard]] bool mayHave(const Table& table, Meta meta) const {
        return table.metatable != 0 && (heap.at<Table>(table.metatable)->filter & Table::filterBit(keyOf(meta))) != 0;
    }
    /// Equality without __eq.
    [[nodiscard]] bool rawEqual(Value a, Value b) const;

    // The collector marks a little at a time while scripts run. So that it misses nothing, whatever is
    // stored in a heap object must first go through `barrier`. The Vm drives it; see collector.cpp.
    void barrier(Value stored) {
        if (marking) [[unlikely]]
            shade(stored);
    }
    void shade(Value value);
    /// Marks what one shaded object refers to, and returns how many bytes that looked at.
    u64 scan(Value object);
    void sweep();

    bool marking = false;
    std::vector<Value> shaded; ///< Marked, but not yet scanned.
    u64 nextCollection = 0;    ///< The collector has work once heap.newBytes() passes this.
    u64 liveBytes = 0;         ///< What the last collection left, with the host's objects.
    /// Only while a Vm that has it is alive, and so never in a copy. See Vm::observe.
    TableObserver* observer = nullptr;

private:
    /// The index's word for the key that `isIt`, or the empty one where it belongs.
    template <class IsIt> [[nodiscard]] u32* probe(const Table& table, u64 bits, IsIt isIt) const {
        const u32 room = 1U << (table.roomCode - Table::roomCodeBias);
        auto* all = heap.at<Entry>(table.entries);
        auto* index = reinterpret_cast<u32*>(all + room);
        // Fibonacci hashing: the top bits of the product are the best mixed.
        constexpr u64 goldenRatio = 0x9E3779B97F4A7C15;
        auto i = static_cast<u32>((bits ^ bits >> 32) * goldenRatio >> (64 - table.indexBits()));
        while (index[i] != 0 && !isIt(all[index[i] - 1].key)) i = (i + 1) & (room * 2 - 1);
        return index + i;
    }
    [[nodiscard]] Entry* findVector(const Table& table, Value key) const;
    [[nodiscard]] u32* indexSlot(const Table& table, Value key) const;
    void settleArray(Value table);
    void rebuildEntries(Value table, u32 room, bool dropDeleted);

    Interner strings_;
};

} // namespace clew::luawe
