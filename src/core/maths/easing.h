#pragma once

#include "core/describe/type.h"

namespace clew {

enum class Easing : u8 { Linear, Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce };
enum class EasingDirection : u8 { In, Out, InOut };

const Type& describe(Easing);
const Type& describe(EasingDirection);

/// Progress at time `t`: exactly 0 at 0 and 1 at 1. Back and Elastic leave that range on the way.
double ease(Easing easing, EasingDirection direction, double t);

} // namespace clew
