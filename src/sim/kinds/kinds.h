#pragma once

#include "sim/binding/api.h"

namespace clew {

/// Adds the kinds of thing that every game has.
void declareKinds(Api& api);
void declareNineSlice(Api& api);

} // namespace clew
