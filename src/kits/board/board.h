#pragma once

#include "sim/kit.h"

namespace clew::board {

/// Tactics on hexes or squares: moving, fog, villages and recruits. It has no formula for fighting.
const Kit& kit();

} // namespace clew::board
