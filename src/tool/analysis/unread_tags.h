#pragma once

#include "sim/game.h"

namespace clew {

/// Finds the standard tags that do nothing in this game: no kit of its reads them, and no script takes them from
/// `data`.
Diagnostics findUnreadTags(const Game& game);

} // namespace clew
