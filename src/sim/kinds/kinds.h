#pragma once

#include "sim/binding/api.h"

namespace clew {

/// Adds the kinds of thing that every game has.
void declareKinds(Api& api);
void declareMesh(Api& api);
void declareNineSlice(Api& api);
void declareTrail(Api& api);

} // namespace clew
