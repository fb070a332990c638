#include "draw/draw_order.h"

#include <algorithm>
#include <tuple>

namespace clew {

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
    std::ranges::sort(runs_, {}, order);

    quads_.swap(list.quads);
    batches_.swap(list.batches);
    list.quads.clear();
    list.batches.clear();
    for (const Run& run : runs_) {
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
