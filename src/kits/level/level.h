#pragma once

#include "sim/kit.h"

namespace clew::level {

/// Seen from above and measured in tiles: a cube that must keep to the floor, and levels in time to a song.
const Kit& kit();

} // namespace clew::level
