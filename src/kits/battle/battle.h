#pragma once

#include "sim/kit.h"

namespace clew::battle {

/// Creatures, parties and the order of a fight. It has no formula for damage.
const Kit& kit();

} // namespace clew::battle
