#pragma once

#include "tool/tool.h"

namespace clew {

/// A game that a command was pointed at: a folder, its game.mwl, or one script.
struct Project {
    /// `scriptKit` is the kit for a script by itself. See Console for `redirect`.
    Project(const Tool& owner, const Path& named, std::string_view scriptKit = "level",
        std::function<void(std::string_view)> redirect = {});
    static Path folderOf(const Path& named);

    /// Null if it cannot be made, which the console is told.
    std::shared_ptr<const Game> import(ImportOptions options = {});

    const Tool& tool;
    Path folder;
    Console console;
    std::optional<GameFiles> files;
};

} // namespace clew
