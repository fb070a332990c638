#pragma once

#include "sim/game.h"

namespace clew {

/// The flags, vars, named things and places that `before` can save and that `after` has no use for, even once
/// its migrations have run.
Diagnostics findLostNames(const std::shared_ptr<const Game>& before, const std::shared_ptr<const Game>& after);

} // namespace clew
