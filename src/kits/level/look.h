#pragma once

#include "sim/binding/api.h"

namespace clew::level {

/// The waves, and the shore and sides of every floor.
void drawWater(Scene& scene);
/// The veil between tries and levels, and the words at the end.
void drawVeil(Scene& scene);

void drawFloor(Scene& scene, const Thing& thing);
void drawBlock(Scene& scene, const Thing& thing);
void drawSaw(Scene& scene, const Thing& thing);
void drawDeco(Scene& scene, const Thing& thing);
void drawCoin(Scene& scene, const Thing& thing);
void drawGoal(Scene& scene, const Thing& thing);
void drawCube(Scene& scene, const Thing& thing);

} // namespace clew::level
