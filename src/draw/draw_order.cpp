#include "draw/draw_order.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace clew {
namespace {

/// A whole number that sorts as this does.
u64 rankOf(double number) {
    const auto bits = std::bit_cast<u64>(number + 0.0); // The sum has only one zero.
    return bits >> 63 ? ~bits : bits | u64{1} << 63;
}

/// A run's position, with one part of its key.
struct Ranked {
    u64 rank;
    u32 position;
};

/// A stable radix sort, which skips the bits in which no ranks differ.
void sortByRank(std::vector<Ranked>& all) {
    thread_local std::vector<Ranked> spare;
    spare.resize(all.size());
    u64 differing = 0;
    for (const Ranked& each : all) differing |= each.rank ^ all[0].rank;
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(u64{0xff} << shift);
        std::array<u32, 256> starts{};
        for (const Ranked& each : all) ++starts[each.rank >> shift & 0xff];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), u32{0});
        for (const Ranked& each : all) spare[starts[each.rank >> shift & 0xff]++] = each;
        all.swap(spare);
    }
}

} // namespace

void DrawOrder::begin(DrawList& list) {
    list_ = &list;
    runs_.assign(1, {{0, -std::numeric_limits<double>::infinity()}});
}

void DrawOrder::addRun(const Key& key) {
    const auto next = static_cast<u32>(list_->quads.size());
    runs_.back().end = next;
    if (runs_.back().first == next) runs_.pop_back();
    runs_.push_back({key, next, next, static_cast<u32>(std::max<size_t>(list_->batches.size(), 1) - 1)});
}

void DrawOrder::finish() {
    DrawList& list = *list_;
    runs_.back().end = static_cast<u32>(list.quads.size());
    const auto order = [](const Run& run) { return std::tie(run.key.layer, run.key.depth, run.key.y, run.first); };
    if (std::ranges::is_sorted(runs_, {}, order)) return;

    thread_local std::vector<Ranked> sorted;
    sorted.resize(runs_.size());
    for (u32 i = 0; i < sorted.size(); ++i) sorted[i].position = i;
    const auto sortBy = [&](auto part) {
        for (Ranked& each : sorted) each.rank = rankOf(runs_[each.position].key.*part);
        sortByRank(sorted);
    };
    // Each sort keeps the order of the one before among equals.
    sortBy(&Key::y);
    sortBy(&Key::depth);
    sortBy(&Key::layer);

    quads_.swap(list.quads);
    batches_.swap(list.batches);
    list.quads.clear();
    list.batches.clear();
    for (const Ranked& each : sorted) {
        const Run& run = runs_[each.position];
        for (u32 at = run.first, batch = run.batch; at < run.end; ++batch) {
            const u32 end = batch + 1 < batches_.size() ? std::min(run.end, batches_[batch + 1].first) : run.end;
            if (end <= at) continue;
            if (list.batches.empty() || list.batches.back().pass != batches_[batch].pass)
                list.batches.push_back({batches_[batch].pass, static_cast<u32>(list.quads.size())});
            list.quads.insert(list.quads.end(), quads_.begin() + at, quads_.begin() + end);
            at = end;
        }
    }
}

} // namespace clew
