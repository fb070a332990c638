#pragma once

#include "sim/kit.h"

namespace clew::story {

/// Runs the scripts that a game's .yarn files have become. Most of it is the Luawe beside this.
const Kit& kit();

} // namespace clew::story
