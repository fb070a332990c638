#pragma once

#include "kits/physics/state.h"

namespace clew::physics {

/// Makes the maps' walls solid wherever a dynamic body can come within `seconds`, as one static body for each square of
/// the world. So a large map costs only where it is used.
void updateTerrain(Tick& tick, Physics& physics, Mirror& mirror, double seconds);

} // namespace clew::physics
