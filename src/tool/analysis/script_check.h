#pragma once

#include "sim/game.h"

namespace clew {

/// What is wrong with a game's scripts, as far as reading them and playing the first few ticks can tell.
Diagnostics checkScripts(const std::shared_ptr<const Game>& game, Diagnostics& warnings);

} // namespace clew
