#pragma once

#include "core/files.h"

#include <functional>
#include <map>
#include <vector>

namespace clew {

/// The files of one game, by their paths from its folder, with / between the parts.
struct GameFiles {
    std::vector<std::string> paths; ///< Sorted.
    /// Refuses if the file cannot be read.
    std::function<std::string(std::string_view path)> read;

    /// All but the hidden ones. Refuses what is not a game's folder.
    static GameFiles inFolder(const Path& folder);
    /// One script, and the files beside it that it names, as a game on `kit`.
    static GameFiles aroundScript(const Path& script, std::string_view kit);
    static GameFiles inMemory(std::map<std::string, std::string, std::less<>> files);
};

} // namespace clew
