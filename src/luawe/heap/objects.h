#pragma once

// What lies in the heap. Objects refer to each other by offset and hold no pointer, so the heap can move
// and be copied byte for byte. They have no header: a Value's tag says what is at its offset.

#include "luawe/heap/value.h"

#include <array>

namespace clew::luawe {

/// Every string is interned, so equal strings are the same object.
struct String {
    u32 length;
    u32 hash;

    [[nodiscard]] std::string_view view() const { return {reinterpret_cast<const char*>(this + 1), length}; }
    static constexpr u64 sizeFor(u64 length) { return sizeof(String) + length; }
};

/// A deleted entry keeps its key and has a nil value, so that a loop can go on from it.
struct Entry {
    Value key;
    Value value;
};

/// Keys 1 to `length` are in the array, whose last item is never nil. Every other key is an entry, and
/// entries lie in the order in which they were added. More than `scanLimit` entries are followed by a
/// hash index of twice as many words, each 0 or an entry's position plus one.
struct Table {
    static constexpr u32 scanLimit = 8;
    static constexpr u32 roomCodeBias = 5;
    /// With this many entries, or a higher power of two, adding one first looks for deleted ones.
    static constexpr u32 tidyingSize = 4;
    static constexpr u32 originBits = 14;

    u32 array;
    u32 length;
    u32 arrayRoom;
    u32 entries;
    u32 used; ///< Entries, counting deleted ones.
    u32 metatable;
    u32 filter;   ///< Has the filterBit of every entry's key, so most absent keys cost no search.
    u8 roomCode;  ///< The room for entries: up to scanLimit itself, and above that 2^(roomCode - roomCodeBias).
    u8 indexHint; ///< Where __index was last found, when this is a metatable.
    u16 frozen : 1;
    u16 wholeKeys : 1; ///< Some entry may have a key that the array could grow to reach.
    /// Which constructor made it, or 0 if none is known to have; see originAt. Only an update reads it.
    u16 origin : originBits;

    [[nodiscard]] u32 entryRoom() const { return roomCode <= scanLimit ? roomCode : 1U << (roomCode - roomCodeBias); }
    /// The bits of a position in the hash index.
    [[nodiscard]] u32 indexBits() const { return roomCode - roomCodeBias + 1; }
    static constexpr u64 entriesSizeFor(u64 room) {
        return room * (sizeof(Entry) + (room > scanLimit ? 2 * sizeof(u32) : 0));
    }
    static constexpr u32 filterBit(Value key) { return 1U << (key.payload() >> 4 & 31); }
};

/// Followed by its upvalues.
struct Closure {
    u32 entry;
    u8 parameters;
    u8 registers;
    u8 count;

    Value* upvalues() { return reinterpret_cast<Value*>(this + 1); }
};

/// Followed by its values.
struct Bound {
    u32 native;
    u32 count;

    Value* values() { return reinterpret_cast<Value*>(this + 1); }
};

struct Vector {
    float x;
    float y;
    float z;
    bool operator==(const Vector&) const = default;
};

struct Cell {
    Value value;
};

/// Followed by its bytes.
struct Buffer {
    u32 length;

    std::span<char> bytes() { return {reinterpret_cast<char*>(this + 1), length}; }
    [[nodiscard]] std::string_view view() const { return {reinterpret_cast<const char*>(this + 1), length}; }
    static constexpr u64 sizeFor(u64 length) { return sizeof(Buffer) + length; }
};

/// A frame of a stopped thread.
struct SavedFrame {
    u32 pc;   ///< The instruction after the one that it is in.
    u32 base; ///< Its first register, counted from the first register of the thread's Stub.
};

/// A coroutine or a task. All threads run on the VM's one stack; while one is stopped, its part of that
/// stack is kept in `block`: `slots` values and then `frames` frames, the first of which is its Stub's.
struct Thread {
    enum class Status : u8 {
        Fresh, ///< Its only slot is its function.
        Yielded,
        Waiting, ///< Stopped by the host, together with any coroutines that it had resumed.
        Active,  ///< On the stack, or inside a waiting thread.
        Dead,
    };
    u32 block;
    u32 room; ///< Of the block, in values; a frame takes one.
    u32 slots;
    u32 frames;
    Status status;
};

static_assert(sizeof(Table) == 32 && sizeof(Closure) == 8 && sizeof(SavedFrame) == sizeof(Value));

/// The arithmetic ones come first, in the order of Arithmetic.
enum class Meta : u8 {
    Add,
    Sub,
    Mul,
    Div,
    Idiv,
    Mod,
    Pow,
    Unm,
    Concat,
    Len,
    Eq,
    Lt,
    Le,
    Index,
    NewIndex,
    Call,
    Iter,
    ToString,
    Metatable
};

constexpr std::array<std::string_view, 19> metaNames = {"__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow",
    "__unm", "__concat", "__len", "__eq", "__lt", "__le", "__index", "__newindex", "__call", "__iter", "__tostring",
    "__metatable"};

/// Objects start on multiples of this, and the collector keeps one bit for each.
constexpr u32 granule = 16;
constexpr u64 toGranules(u64 bytes) { return (bytes + granule - 1) / granule; }

/// These names are the first strings in every heap, so their values are known beforehand.
constexpr std::array<Value, metaNames.size()> metaKeys = [] {
    std::array<Value, metaNames.size()> keys;
    u64 granules = 1;
    for (size_t i = 0; i < keys.size(); ++i) {
        keys[i] = Value(Tag::String, static_cast<u32>(granules * granule));
        granules += toGranules(String::sizeFor(metaNames[i].size()));
    }
    return keys;
}();

constexpr Value keyOf(Meta meta) { return metaKeys[static_cast<size_t>(meta)]; }

} // namespace clew::luawe
