#pragma once // Public.

#include "import/import.h"
#include "player/console.h"
#include "player/service.h"

namespace clew {

/// The clew command. A program with kits of its own makes one in the same way.
struct Tool {
    Kits kits;
    Services services;               ///< For `run`.
    Path home;                       ///< Has examples/, share/ and players/.
    Path program = "/proc/self/exe"; ///< Its own file. What it has compiled is used again until that changes.

    int main(int argc, char** argv) const;
};

// The rest is Clew's own, and no promise.

/// A game that a command was pointed at: a folder, its game.mwl, or one script.
struct Project {
    /// `scriptKit` is the kit for a script by itself.
    Project(const Tool& owner, const Path& named, std::string_view scriptKit = "level");

    /// Null if it cannot be made, which the console is told.
    std::shared_ptr<const Game> import(ImportOptions options = {});

    const Tool& tool;
    Path folder;
    Console console;
    std::optional<GameFiles> files;
};

} // namespace clew
