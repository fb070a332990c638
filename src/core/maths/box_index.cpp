#include "core/maths/box_index.h"

#include <tuple>

namespace clew {

BoxIndex::Edges BoxIndex::edgesOf(const Rect& box) {
    Edges edges{box.x, box.y, box.right(), box.bottom()};
    // Sorting needs numbers.
    for (double& edge : edges) edge = std::fabs(edge) < 1e100 ? edge : edge < 0 ? -1e100 : 1e100;
    return edges;
}

void BoxIndex::put(u32 key, const Rect& box) {
    if (key >= versions_.size()) versions_.resize(key + 1);
    items_.push_back({edgesOf(box), key, ++versions_[key]});
}

void BoxIndex::remove(u32 key) {
    if (key < versions_.size()) ++versions_[key];
}

void BoxIndex::clear() {
    items_.clear();
    trees_.clear();
}

void BoxIndex::settle() {
    constexpr size_t looseLimit = 24;
    u32 begin = trees_.empty() ? 0 : trees_.back().end;
    if (items_.size() - begin <= looseLimit) return;
    for (; !trees_.empty() && begin - trees_.back().begin <= 2 * (items_.size() - begin); trees_.pop_back())
        begin = trees_.back().begin;
    const auto isStale = [this](const Item& item) { return item.version != versions_[item.key]; };
    items_.erase(std::remove_if(items_.begin() + begin, items_.end(), isStale), items_.end());
    bounds_.resize(items_.size());
    trees_.push_back({begin, static_cast<u32>(items_.size())});
    build(trees_.back());
}

/// Splits by the edge that varies most, which also parts long boxes that lie one way from those that lie the other.
void BoxIndex::build(Stretch stretch) {
    if (stretch.isLeaf()) return;
    Edges least = items_[stretch.begin].edges;
    Edges most = least;
    for (u32 i = stretch.begin; i < stretch.end; ++i) {
        for (size_t edge = 0; edge < least.size(); ++edge) {
            least[edge] = std::min(least[edge], items_[i].edges[edge]);
            most[edge] = std::max(most[edge], items_[i].edges[edge]);
        }
    }
    bounds_[stretch.middle()] = {least[0], least[1], most[2], most[3]};
    size_t by = 0;
    for (size_t edge = 1; edge < least.size(); ++edge) {
        if (most[edge] - least[edge] > most[by] - least[by]) by = edge;
    }
    // No two keys are equal, so every library makes the same halves.
    std::nth_element(items_.begin() + stretch.begin, items_.begin() + stretch.middle(), items_.begin() + stretch.end,
        [by](const Item& a, const Item& b) { return std::tie(a.edges[by], a.key) < std::tie(b.edges[by], b.key); });
    build({stretch.begin, stretch.middle()});
    build({stretch.middle(), stretch.end});
}

} // namespace clew
