#pragma once

#include "sim/kit.h"

namespace clew::roguelike {

/// Levels, sight, paths and turns on a grid of squares or hexes.
const Kit& kit();

} // namespace clew::roguelike
