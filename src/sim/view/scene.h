#pragma once

#include "sim/view/draw_context.h"

namespace clew {

/// What a camera sees of some layers, by a bit for each, with their lights and effects. `size` is in the screen's
/// units.
void drawView(DrawContext& context, const Camera& camera, Vec2 size, u64 layers, bool isLit = true);
/// A camera's flash, over the whole target.
void drawFlash(DrawContext& context, const Camera& camera);
/// Covers the whole target.
void wash(Painter& painter, Color color, Blend blend = Blend::Normal);

/// What is inside the context's render target: its mask and what is inside that, or else all the rest.
void drawInsideTarget(DrawContext& context, const Thing* mask, bool drawsMask);

} // namespace clew
