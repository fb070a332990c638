#pragma once

// Chains of effects, on a layer, a target or the screen. Each effect is an object that scripts make and tween.

#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew {

bool isEffect(const Type& type);
/// Refuses anything but a few effects.
void checkEffects(const Play& play, std::span<const Ref> effects);

template <class Owner> void setEffects(Tick& tick, Owner& owner, const std::vector<Ref>& effects) {
    checkEffects(tick.play, effects);
    owner.effects = effects;
}
template <class Owner> Field effectsField() {
    return field(
        "effects", &Owner::effects, R"(A list of effects from "@clew/effects", which it goes through in order.)")
        .setBy(function<&setEffects<Owner>>("effects", "value"));
}

/// Whether any has detail that is finer than the pixels of pixel art.
bool needsFinePixels(const Play& play, std::span<const Ref> effects);
/// How far beyond a picture they can draw, in units. Nothing if that is not known, or its edges matter to them.
std::optional<double> reachOfEffects(const Play& play, std::span<const Ref> effects);
/// Gives what the context's offscreen picture becomes. `scale` is its pixels in a unit, and `fineSize` the size that it
/// takes on at the first effect that needs fine pixels.
Region applyEffects(
    DrawContext& context, std::span<const Ref> effects, double scale, std::optional<Vec2> fineSize = {});

// For one pass.
Effect builtInEffect(std::string_view shader);
void addSampler(Effect& effect, std::string_view name, const Region& picture);
/// Into a new picture, which is of the same size by default.
Region passThrough(const Painter& painter, const Region& picture, Effect effect, std::optional<Vec2> size = {});

void declareEffects(Api& api);

} // namespace clew
