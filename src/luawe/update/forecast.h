#pragma once

#include "luawe/code/program.h"

namespace clew::luawe {

/// Each wait and each closure of the retired scripts that an update would leave in old code, at its line.
Diagnostics forecastLeftovers(const Program& program);

} // namespace clew::luawe
