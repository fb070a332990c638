#pragma once

#include "core/bytes/files.h"

#include <functional>
#include <map>
#include <vector>

namespace clew {

/// The files of one game, by their paths from its folder, with / between the parts.
struct GameFiles {
    std::vector<std::string> paths; ///< Sorted.
    /// Refuses if the file cannot be read.
    std::function<std::string(std::string_view path)> read;
    bool partial = false; ///< There may be files that `paths` does not list.

    [[nodiscard]] bool has(std::string_view path) const;
    /// Reads a file that another names. The name's case must match, even where the file system would not mind.
    [[nodiscard]] std::string open(std::string_view path) const;
    /// The path that `name` means in the file `from`. Refuses one outside the game's folder.
    static std::string resolve(std::string_view from, std::string_view name);

    /// All but the hidden ones, among which a .luaurc does not count.
    static GameFiles under(const Path& folder);
    /// The same, but it refuses what is not a game's folder.
    static GameFiles inFolder(const Path& folder);
    /// One file, and whatever it opens beside it.
    static GameFiles around(const Path& file);
    /// One script, and the files beside it that it names, as a game on `kit`.
    static GameFiles aroundScript(const Path& script, std::string_view kit);
    static GameFiles inMemory(std::map<std::string, std::string, std::less<>> files);
};

} // namespace clew
