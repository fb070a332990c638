#pragma once

#include "sim/basics.h"

namespace clew::physics {

/// Carries what scripts changed into the simulation, steps it, moves the things, and fires their events.
void stepBodies(Tick& tick);

} // namespace clew::physics
