#pragma once

#include "sim/world.h"

namespace clew {

/// The flags, the vars, the place and the profile, which most changes to a game's scripts leave alone. Each is under a
/// name such as "vars.gold", as a script would print it or else as a hash.
std::map<std::string, std::string> outcomeOf(const World& world);

} // namespace clew
