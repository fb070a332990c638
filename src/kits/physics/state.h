#pragma once

#include "core/memory/cache.h"
#include "kits/physics/mirror.h"
#include "sim/things/things.h"

namespace clew::physics {

/// The kit's state, and its module.
struct Physics {
    double gravityX = 0;
    double gravityY = 640;
    double meter = 32;
    u8 substeps = 1;
    Snapshot snapshot;
    std::vector<Contact> touching; ///< Of the bodies that listen, in order. The other is nobody for tiles.
    Cache<Mirror> mirror;

    [[nodiscard]] float toMetres(double units) const {
        return static_cast<float>(maths::clamp(units / meter, -1e6, 1e6));
    }
    [[nodiscard]] b2Vec2 toMetres(Vec2 point) const { return {toMetres(point.x), toMetres(point.y)}; }
    /// Adding 0 turns -0 into 0.
    [[nodiscard]] Vec2 toUnits(b2Vec2 point) const { return Vec2{point.x, point.y} * meter + Vec2{}; }

    static const Type& describe();
};

} // namespace clew::physics
