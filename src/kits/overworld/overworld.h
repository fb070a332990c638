#pragma once

#include "sim/kit.h"

namespace clew::overworld {

/// Maps, the ways between them, and time passing.
const Kit& kit();

} // namespace clew::overworld
