#pragma once

#include "sim/binding/api.h"

namespace clew::level {

/// Adds the kinds that levels are made of, and the cube's.
void declarePieces(Api& api);
const Type& floorKind();

} // namespace clew::level
