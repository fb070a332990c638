#pragma once // Public.

#include "import/game_files.h"
#include "luawe/compiler/compile.h"
#include "sim/game.h"

namespace clew {

class ImportCache;

struct ImportOptions {
    Game::Options game;
    bool withTests = false; ///< Whether the scripts in tests/ are compiled too. Nothing else there is ever read.
    luawe::Coverage coverage = luawe::Coverage::Off;
    bool needsManifest = true; ///< Without it, any folder of MWL will do.
    bool checksAssets = true;
    std::vector<Tag>* tags = nullptr; ///< Gets every outermost tag, with macros and tables carried out.
    ImportCache* cache = nullptr;
    Content* content = nullptr; ///< Gets the Content as it was before the kits added to it.
};

/// Reads, compiles and checks a game's files. Gives null if it adds to `problems`.
std::shared_ptr<const Game> importGame(
    const GameFiles& files, const Kits& kits, Diagnostics& problems, const ImportOptions& options = {});

} // namespace clew
