#include "rules/grid/search.h"

#include <algorithm>

namespace clew::rules {

Search::Store& Search::threadStore() {
    thread_local Store store;
    return store;
}

Search::Search(Caller& caller, const Grid& grid) : caller_(caller), grid_(grid), store_(threadStore()) {
    if (store_.search == ~u32{0}) store_ = {};
    ++store_.search;
    if (store_.nodes.size() < grid.size()) store_.nodes.resize(grid.size());
    store_.open.clear();
}

void Search::raise(size_t hole, Open entry) {
    std::vector<Open>& heap = store_.open;
    for (; hole > 0 && entry < heap[(hole - 1) / 2]; hole = (hole - 1) / 2) heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

void Search::offer(Cell cell, Cell from, double cost, double estimate) {
    if (!improves(cell, cost)) return;
    nodeOf(cell) = {cost, packed(from), store_.search};
    const u64 tie = u64{~std::bit_cast<u32>(static_cast<float>(cost))} << 32 | packed(cell);
    store_.open.emplace_back();
    raise(store_.open.size() - 1, Open{std::bit_cast<u64>(cost + estimate)} << 64 | tie);
}

std::optional<Cell> Search::next() {
    for (std::vector<Open>& heap = store_.open; !heap.empty();) {
        const Cell best = unpacked(static_cast<u32>(heap[0]));
        // The hole sinks all the way, and the last entry rises from there, which is rarely far.
        size_t hole = 0;
        for (size_t child = 1; child + 1 < heap.size(); hole = child, child = 2 * child + 1) {
            child += heap[child + 1] < heap[child];
            heap[hole] = heap[child];
        }
        raise(hole, heap.back());
        heap.pop_back();
        if (u32& from = nodeOf(best).from; !(from & closedBit)) {
            from |= closedBit;
            caller_.spend(12);
            return best;
        }
    }
    return std::nullopt;
}

Cells Search::pathTo(Cell cell) const {
    Cells path;
    for (; from(cell) != cell; cell = from(cell)) path.push_back(cell);
    std::ranges::reverse(path);
    return path;
}

} // namespace clew::rules
