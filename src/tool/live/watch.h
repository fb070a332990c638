#pragma once

#include "import/game_files.h"
#include "tool/background.h"

namespace clew {

/// Looks at a game's files on a thread of its own.
class Watch {
public:
    /// `named` is the game's folder or, if `isScript`, its one script.
    Watch(const Path& named, bool isScript, bool withTests = false);

    /// True once for each change, as soon as the files have stopped changing.
    bool hasChanged() { return changed_.exchange(false); }

private:
    std::atomic<bool> changed_ = false;
    Background thread_;
};

} // namespace clew
