#pragma once

#include "sim/kit.h"

namespace clew::platformer {

/// Games seen from the side: bodies, heroes and movers on tile maps. docs/kits/platformer.md is its manual.
const Kit& kit();

} // namespace clew::platformer
