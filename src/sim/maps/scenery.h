#pragma once

#include "sim/maps/map.h"

#include <algorithm>

namespace clew {

/// The tile objects that have collision shapes and are only pictures. Each is solid wherever its thing now is.
class Scenery {
public:
    struct Item {
        Id<Thing> id;
        const MapObject* object = nullptr;
        Transform placement; ///< From shares of its size to the world.
        Rect bounds;

        [[nodiscard]] std::vector<Outline> shapes() const;
    };

    void add(const World& world, const PlacedMap& placed);
    [[nodiscard]] std::span<const Item> items() const { return items_; }

    template <class Visit> void eachMeeting(const Rect& area, Visit visit) const {
        auto each = std::ranges::lower_bound(
            items_, area.x - widest_, {}, [](const Item& item) { return item.bounds.x; });
        for (; each != items_.end() && each->bounds.x <= area.right(); ++each) {
            if (each->bounds.meets(area)) visit(*each);
        }
    }

    /// A map's, which is kept until the tick ends or a part of it moves. A thing in it may have been destroyed since.
    static const Scenery& of(Tick& tick, Id<Thing> map);

private:
    std::vector<Item> items_; ///< From the left.
    double widest_ = 0;
};

} // namespace clew
