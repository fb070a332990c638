#pragma once

#include "draw/draw_order.h"
#include "sim/world.h"

namespace clew {

/// Which things are seen, and in front of which. Among equal keys the newer is.
class Stacking {
public:
    /// All that the screen shows, with what is inside render targets.
    explicit Stacking(const World& world);
    /// What one list is drawn from: the things of some layers, by a bit for each, that are in no render target.
    Stacking(const World& world, u64 layers);
    /// Or those whose nearest render target is this one. Its mask counts as visible.
    Stacking(const World& world, const Thing& target, const Thing* mask);

    [[nodiscard]] u32 placeOf(size_t layer) const { return places_[layer]; }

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
    std::optional<u8> targetKind_;
    u64 layers_;
    const Thing* target_ = nullptr;
    const Thing* mask_ = nullptr;
    std::array<u32, Screen::layerLimit> places_{}; ///< Each layer's, from the back.
};

} // namespace clew
