#pragma once

// What an export leaves out of a game's folder.

#include "import/game_files.h"
#include "sim/game.h"

namespace clew {

/// Takes out the files that git ignores, unless the game names them, and gives their paths. Refuses if there is a
/// .gitignore and no git.
std::vector<std::string> dropIgnored(GameFiles& files, const Path& folder);

/// Takes the comments out of the scripts and the shaders, and hollows the scripts that nothing can run. Gives the paths
/// of those. `game` must be made from the same Content.
std::vector<std::string> keepOnlyWhatRuns(Content& content, const Game& game, Diagnostics& warnings);

} // namespace clew
