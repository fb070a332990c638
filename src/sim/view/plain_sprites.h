#pragma once

#include "draw/draw_order.h"
#include "sim/view/draw_context.h"

namespace clew {

/// Of a sprite: whether it is of the sort that a game has thousands of.
inline bool isPlain(const Thing& thing) { return !thing.parented && !thing.crops && !thing.shaded; }

/// Draws the plain sprite at `first` in Things::order, and the others of its layer that follow it and are not hidden.
/// Gives the position after them. `place` is that layer's from the back.
u32 drawPlainSprites(DrawContext& context, DrawOrder& order, u32 first, u32 place);

} // namespace clew
