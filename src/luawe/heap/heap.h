#pragma once

#include "luawe/heap/objects.h"

#include <memory>

namespace clew::luawe {

/// A limit on work or memory was reached. Unlike other refusals, pcall cannot catch it.
struct Exhausted : Error {
    using Error::Error;
};

/// One block of bytes, handed out by offset. Nothing is freed one object at a time: the collector marks
/// what lives, and everything else becomes holes that later allocations fill from the lowest up.
///
/// Any allocation may move the block. The old block stays readable until releaseOldBlocks(), so a view of a
/// string survives; but a pointer that is written through must be looked up again.
class Heap {
public:
    Heap();
    Heap(const Heap& other) { *this = other; }
    Heap(Heap&&) = default;
    Heap& operator=(const Heap& other);
    Heap& operator=(Heap&&) = default;
    ~Heap() = default;

    [[nodiscard]] char* data() const { return block_.get(); }
    template <class T> [[nodiscard]] T* at(u32 offset) const { return reinterpret_cast<T*>(data() + offset); }
    /// The bytes that a copy copies.
    [[nodiscard]] u32 size() const { return state_.top; }

    /// Where small objects are taken from.
    struct Hole {
        u32 cursor = 0;
        u32 end = 0;
    };
    Hole& hole() { return state_.hole; }
    static constexpr u32 largestSmall = 256;

    /// Gives 0 rather than look for another hole, so it never moves the block. `bytes` is in whole granules.
    u32 tryAllocate(u32 bytes) {
        const u32 offset = state_.hole.cursor;
        if (bytes > state_.hole.end - offset) return 0;
        state_.hole.cursor = offset + bytes;
        return offset;
    }

    /// The bytes are not cleared.
    u32 allocate(u64 bytes) {
        const u64 rounded = toGranules(bytes) * granule;
        const u32 offset = rounded <= largestSmall ? tryAllocate(static_cast<u32>(rounded)) : 0;
        return offset != 0 ? offset : claim(rounded);
    }

    [[nodiscard]] bool isMarked(u32 offset) const {
        return (marks_[offset / granule / 64] >> (offset / granule % 64) & 1) != 0;
    }
    void mark(u32 offset, u64 bytes) { setBits(marks_, offset / granule, toGranules(bytes)); }
    /// Frees whatever is not marked, and clears the marks.
    void sweep();
    /// Makes all that exists permanent. It must never change again, or refer to anything newer.
    void seal();
    [[nodiscard]] bool isPermanent(u32 offset) const { return offset < state_.permanent; }

    /// What the last sweep left.
    [[nodiscard]] u64 liveBytes() const { return state_.live; }
    /// What has been handed out or charged since.
    [[nodiscard]] u64 newBytes() const { return state_.claimed; }
    /// Counts memory that lies outside the heap but is freed by the same collector.
    void charge(u64 bytes) { state_.claimed += bytes; }

    void setLimit(u64 bytes) { state_.limit = bytes; }
    [[nodiscard]] u64 limit() const { return state_.limit; }
    /// Refuses an object of this size if it could never fit.
    void checkSize(u64 bytes) const {
        if (bytes > state_.limit) exhausted();
    }
    [[noreturn]] void exhausted() const;

    /// For tests: every allocation is a slow one, and makes the collector do a whole collection, or a little of one.
    enum class Stress : u8 { None, Whole, Incremental };
    void setStress(Stress stress) {
        state_.stress = stress;
        state_.hole.end = state_.hole.cursor;
    }
    [[nodiscard]] Stress stress() const { return state_.stress; }

    void releaseOldBlocks() { oldBlocks_.clear(); }

private:
    using Bits = std::vector<u64>;

    static void setBits(Bits& bits, u64 first, u64 count) {
        if (first % 64 + count < 64)
            bits[first / 64] |= ((u64{1} << count) - 1) << first % 64;
        else
            setManyBits(bits, first, count);
    }
    static void setManyBits(Bits& bits, u64 first, u64 count);
    u32 claim(u64 bytes);
    [[nodiscard]] u32 nextBit(u32 from, u32 end, bool taken) const;
    void setTop(u64 top);

    struct State {
        Hole hole;
        u32 top = 0;
        u32 permanent = granule; ///< Offset 0 means none, and holds a nil.
        u64 seal = 0;            ///< Heaps with the same one have the same permanent part, which a copy skips.
        u64 live = 0;
        u64 claimed = 0;
        u64 limit = u64{512} << 20;
        Stress stress = Stress::None;
        /// For each power of two, the granule below which no hole of about that size is left.
        std::array<u32, 30> searched{};
    } state_;
    std::unique_ptr<char[]> block_;
    u64 capacity_ = 0;
    Bits taken_;
    Bits marks_;
    std::vector<std::unique_ptr<char[]>> oldBlocks_;
};

} // namespace clew::luawe
