#pragma once

#include "draw/draw_order.h"
#include "sim/world.h"

namespace clew {

/// Which things are seen, and in front of which. Among equal keys the newer is.
class Stacking {
public:
    explicit Stacking(const World& world);

    struct Standing {
        DrawOrder::Key key;
        const Layer* layer = nullptr;
    };
    /// Nothing if it is not drawn.
    [[nodiscard]] std::optional<Standing> of(const Thing& thing) const;
    /// The front one of those that `fits(thing, point)`, where `point` is one of the screen in the units of its layer.
    [[nodiscard]] std::optional<Id<Thing>> frontAt(
        Vec2 onScreen, const std::function<bool(const Thing&, Vec2)>& fits) const;

private:
    const World& world_;
    u8 mapKind_;
    std::array<u32, Screen::layerLimit> places_{}; ///< Each layer's, from the back.
};

} // namespace clew
