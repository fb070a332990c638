#pragma once

#include "core/maths/geometry.h"

#include <array>
#include <vector>

namespace clew {

/// Finds boxes of any shape by where they are, while they come, go and move. It is a few bounding-volume trees, each
/// at most half the size of the one before, so a change and a search both take logarithmic time.
///
/// It visits the same boxes on every target, but not in the same order.
class BoxIndex {
public:
    /// Keys are small numbers, such as positions in a list. A key has one box at most.
    void put(u32 key, const Rect& box);
    void remove(u32 key);
    void clear();
    [[nodiscard]] bool isEmpty() const { return items_.empty(); }

    /// Calls `visit(key)` for each box that meets or touches `area`.
    template <class Visit> void forEachMeeting(const Rect& area, Visit visit) {
        const Edges wanted = edgesOf(area);
        const auto meets = [&](const Edges& box) {
            return box[0] <= wanted[2] && wanted[0] <= box[2] && box[1] <= wanted[3] && wanted[1] <= box[3];
        };
        search(
            meets, [](const Edges&) { return 0.0; },
            [&](const Item& item) {
                if (meets(item.edges)) visit(item.key);
            });
    }
    /// The same for at least those within `reach` of a point, the nearest soonest. `visit` may shorten the reach.
    template <class Visit> void forEachWithin(Vec2 point, const double& reach, Visit visit) {
        const auto distanceTo = [&](const Edges& box) {
            return Vec2{std::max({box[0] - point.x, point.x - box[2], 0.0}),
                std::max({box[1] - point.y, point.y - box[3], 0.0})}
                .length();
        };
        search([&](const Edges& box) { return distanceTo(box) <= reach; }, distanceTo,
            [&](const Item& item) { visit(item.key); });
    }

private:
    using Edges = std::array<double, 4>; ///< Left, top, right and bottom.
    struct Item {
        Edges edges;
        u32 key = 0;
        u32 version = 0;
    };
    /// A stretch of the items. One that is longer than a leaf is a node, whose bounds are kept at its middle.
    struct Stretch {
        u32 begin = 0;
        u32 end = 0;

        [[nodiscard]] u32 middle() const { return begin + (end - begin) / 2; }
        [[nodiscard]] bool isLeaf() const { return end - begin <= 8; }
    };

    static Edges edgesOf(const Rect& box);
    void settle();
    void build(Stretch stretch);

    template <class Enters, class Order, class Visit> void search(Enters enters, Order order, Visit visit) {
        settle();
        const auto scan = [&](Stretch stretch) {
            for (u32 i = stretch.begin; i < stretch.end; ++i) {
                if (items_[i].version == versions_[items_[i].key]) visit(items_[i]);
            }
        };
        const auto descend = [&](const auto& self, Stretch stretch) -> void {
            if (stretch.isLeaf()) return scan(stretch);
            if (!enters(bounds_[stretch.middle()])) return;
            Stretch first{stretch.begin, stretch.middle()};
            Stretch second{stretch.middle(), stretch.end};
            if (!first.isLeaf() && order(bounds_[second.middle()]) < order(bounds_[first.middle()]))
                std::swap(first, second);
            self(self, first);
            self(self, second);
        };
        for (const Stretch tree : trees_) descend(descend, tree);
        scan({trees_.empty() ? 0 : trees_.back().end, static_cast<u32>(items_.size())});
    }

    std::vector<Item> items_; ///< Those of each tree, and then a few that are in none yet.
    std::vector<Edges> bounds_;
    std::vector<Stretch> trees_;
    std::vector<u32> versions_; ///< By key. An item of another version is out of date.
};

} // namespace clew
