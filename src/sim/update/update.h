#pragma once

#include "sim/saves/save.h"

namespace clew {

/// The World that a save holds, brought into the game as it is now. Refuses a save that is damaged. Otherwise a problem
/// says why only its named data can be used.
Result<Loaded> carryOn(const std::shared_ptr<const Game>& game, const SaveFile& file);

} // namespace clew
