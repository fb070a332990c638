#pragma once

#include "sim/kit.h"

namespace clew::physics {

/// Rigid bodies and joints, on Box2D.
const Kit& kit();

} // namespace clew::physics
