#pragma once

#include "sim/binding/api.h"

namespace clew::level {

/// The waves, and the shore and sides of every floor.
void drawWater(DrawContext& context);
/// The veil between tries and levels, and the words at the end.
void drawVeil(DrawContext& context);

void drawFloor(DrawContext& context, const Thing& thing);
void drawBlock(DrawContext& context, const Thing& thing);
void drawSaw(DrawContext& context, const Thing& thing);
void drawDeco(DrawContext& context, const Thing& thing);
void drawCoin(DrawContext& context, const Thing& thing);
void drawGoal(DrawContext& context, const Thing& thing);
void drawCube(DrawContext& context, const Thing& thing);

} // namespace clew::level
