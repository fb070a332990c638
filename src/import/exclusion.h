#pragma once

#include "core/diagnostic.h"
#include "import/game_files.h"

namespace clew {

/// Without what the manifest's `exclude` names, and the backups that editors keep in the game's folder.
GameFiles withoutExcluded(GameFiles files, Diagnostics& warnings);

} // namespace clew
