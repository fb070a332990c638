#include "rules/grid/search.h"

#include <algorithm>

namespace clew::rules {

Search::Store& Search::threadStore() {
    thread_local Store store;
    return store;
}

Search::Search(Caller& caller, const Grid& grid) : caller_(caller), grid_(grid), store_(threadStore()) {
    if (store_.search == ~u32{0}) store_ = {};
    serial_ = ++store_.search;
    if (store_.nodes.size() < grid.size()) store_.nodes.resize(grid.size());
    nodes_ = store_.nodes.data();
    store_.heap.clear();
    for (std::vector<Open>& bin : store_.bins) bin.clear();
}

inline void Search::siftUp(size_t hole, Open entry) {
    std::vector<Open>& heap = store_.heap;
    for (; hole > 0 && entry < heap[(hole - 1) / 2]; hole = (hole - 1) / 2) heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

inline void Search::push(Open entry) {
    store_.heap.emplace_back();
    siftUp(store_.heap.size() - 1, entry);
}

void Search::improve(Cell cell, Cell from, double cost, double estimate) {
    nodeOf(cell) = {cost, packed(from), serial_};
    const u64 tie = u64{~std::bit_cast<u32>(static_cast<float>(cost))} << 32 | packed(cell);
    const Open entry = Open{std::bit_cast<u64>(cost + estimate)} << 64 | tie;
    const u64 rank = rankOf(entry);
    if (rank <= rank_ || rank > rank_ + binCount) return push(entry);
    store_.bins[rank % binCount].push_back(entry);
    filled_ |= u64{1} << rank % binCount;
}

inline void Search::gather() {
    const std::vector<Open>& heap = store_.heap;
    while (filled_ != 0) {
        const u64 first = rank_ + 1 + std::countr_zero(std::rotr(filled_, static_cast<int>((rank_ + 1) % binCount)));
        if (!heap.empty() && rankOf(heap[0]) < first) break;
        rank_ = first;
        filled_ &= ~(u64{1} << first % binCount);
        std::vector<Open>& bin = store_.bins[first % binCount];
        for (const Open entry : bin) {
            if (!isClosed(entry)) push(entry);
        }
        bin.clear();
    }
    if (!heap.empty()) rank_ = std::max(rank_, rankOf(heap[0]));
}

u32 Search::close() {
    for (std::vector<Open>& heap = store_.heap; gather(), !heap.empty();) {
        const auto best = static_cast<u32>(heap[0]);
        // The hole sinks all the way, and the last entry rises from there, which is rarely far.
        size_t hole = 0;
        for (size_t child = 1; child + 1 < heap.size(); hole = child, child = 2 * child + 1) {
            child += heap[child + 1] < heap[child];
            heap[hole] = heap[child];
        }
        siftUp(hole, heap.back());
        heap.pop_back();
        if (u32& from = nodeOf(unpacked(best)).from; !(from & closedBit)) {
            from |= closedBit;
            caller_.spend(12);
            return best;
        }
    }
    return closedBit;
}

Cells Search::pathTo(Cell cell) const {
    Cells path;
    for (; from(cell) != cell; cell = from(cell)) path.push_back(cell);
    std::ranges::reverse(path);
    return path;
}

} // namespace clew::rules
