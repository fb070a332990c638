#pragma once

#include "core/diagnostic.h"
#include "import/game_files.h"

namespace clew {

/// One attribute of [game], before the game is imported. Empty if there is none.
std::string manifestAttribute(const GameFiles& files, std::string_view key);
/// Without what the manifest's `exclude` names, and the backups that editors keep in the game's folder.
GameFiles withoutExcluded(GameFiles files, Diagnostics& warnings);

} // namespace clew
