#pragma once

#include "sim/binding/api.h"

namespace clew {

/// Adds what every game's scripts can see.
void declareGlobals(Api& api);
void declareKit(Api& api, const class Kit& kit);

} // namespace clew
