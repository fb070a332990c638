#pragma once

#include "sim/kit.h"

namespace clew::actors {

/// Stats, items, and all else that a character has.
const Kit& kit();

} // namespace clew::actors
