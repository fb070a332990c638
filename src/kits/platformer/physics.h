#pragma once

// The kit's part of a tick.

#include "sim/basics.h"

namespace clew::platformer {

/// Movers first, and then bodies in the order of making. Their events happen once all have moved.
void moveFigures(Tick& tick, double wakingMargin);
void hurtHeroes(Tick& tick);

} // namespace clew::platformer
