#include "luawe/heap/heap.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

namespace clew::luawe {
namespace {

/// How much of a hole small objects take at a time. The collector runs between claims.
constexpr u32 runGranules = 16384 / granule;
constexpr u64 largestHeap = u64{7} << 29;

} // namespace

Heap::Heap() {
    setTop(state_.permanent);
    setBits(taken_, 0, 1);
    *at<Value>(0) = {};
}

Heap& Heap::operator=(const Heap& other) {
    if (this == &other) return *this;
    if (capacity_ < other.state_.top) {
        // What is never written costs no memory.
        capacity_ = other.state_.top + other.state_.top / 4;
        block_.reset(new char[capacity_]);
        state_.seal = 0;
    }
    const u32 shared = state_.seal != 0 && state_.seal == other.state_.seal && block_ ? state_.permanent : 0;
    std::memcpy(block_.get() + shared, other.block_.get() + shared, other.state_.top - shared);
    state_ = other.state_;
    taken_ = other.taken_;
    marks_ = other.marks_;
    return *this;
}

void Heap::exhausted() const {
    throw Exhausted(
        fmt::format("scripts are holding more than {} MiB of memory, which is the limit", state_.limit >> 20));
}

void Heap::setManyBits(Bits& bits, u64 first, u64 count) {
    for (const u64 end = first + count; first < end;) {
        const u64 run = std::min(64 - first % 64, end - first);
        bits[first / 64] |= ~u64{0} >> (64 - run) << first % 64;
        first += run;
    }
}

/// The first granule from `from` that is, or is not, taken; or else `end`.
u32 Heap::nextBit(u32 from, u32 end, bool taken) const {
    for (; from < end; from = (from / 64 + 1) * 64) {
        const u64 word = (taken ? taken_[from / 64] : ~taken_[from / 64]) >> from % 64;
        if (word != 0) return std::min(end, from + std::countr_zero(word));
    }
    return end;
}

u32 Heap::claim(u64 bytes) {
    checkSize(bytes);
    const bool small = bytes <= largestSmall && state_.stress == Stress::None;
    const auto needed = static_cast<u32>(bytes / granule);
    const u32 wanted = small ? runGranules : needed;
    const u32 top = state_.top / granule;

    u32& searched = state_.searched[small ? 0 : std::bit_width(needed)];
    u32 begin = 0;
    u32 end = searched;
    do {
        begin = nextBit(end, top, false);
        end = nextBit(begin, std::min(top, begin + wanted), true);
    } while (end - begin < needed && end < top);
    if (end - begin < needed) {
        end = begin + wanted;
        setTop(u64{end} * granule);
    }

    searched = end;
    setBits(taken_, begin, end - begin);
    state_.claimed += u64{end - begin} * granule;
    if (small) {
        state_.hole.cursor = (begin + needed) * granule;
        state_.hole.end = end * granule;
    }
    return begin * granule;
}

void Heap::setTop(u64 top) {
    if (top > largestHeap) exhausted();
    if (top > capacity_) {
        // Old blocks are kept for a while. So where addresses are plentiful, a large heap moves for the last time.
        const bool isLarge = sizeof(void*) == 8 && top >= u64{64} << 20;
        const u64 wanted = std::max(top + top / 2, isLarge ? state_.limit + state_.limit / 4 : 0);
        const u64 capacity = std::clamp<u64>(wanted, 65536, largestHeap);
        std::unique_ptr<char[]> block(new char[capacity]);
        if (block_) std::memcpy(block.get(), block_.get(), state_.top);
        oldBlocks_.push_back(std::exchange(block_, std::move(block)));
        capacity_ = capacity;
    }
    state_.top = static_cast<u32>(top);
    taken_.resize(top / granule / 64 + 1);
    marks_.resize(taken_.size());
}

void Heap::sweep() {
    mark(0, state_.permanent);
    taken_.swap(marks_);
    u64 live = 0;
    u64 top = 0;
    for (size_t i = 0; i < taken_.size(); ++i) {
        if (taken_[i] == 0) continue;
        live += std::popcount(taken_[i]);
        top = i * 64 + std::bit_width(taken_[i]);
    }
    setTop(top * granule);
    std::ranges::fill(marks_, 0);
    mark(0, state_.permanent);

    state_.live = live * granule;
    state_.claimed = 0;
    state_.hole = {};
    state_.searched.fill(state_.permanent / granule);
}

void Heap::seal() {
    static std::atomic<u64> seals;
    state_.seal = ++seals;
    state_.permanent = state_.hole.end == state_.top ? state_.hole.cursor : state_.top;
    sweep();
}

} // namespace clew::luawe
