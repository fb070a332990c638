#pragma once // Public.

#include "desktop/process.h"
#include "import/import.h"
#include "player/console.h"
#include "player/service.h"

namespace clew {

/// The clew command. A program with kits of its own makes one in the same way.
struct Tool {
    Kits kits;
    Services services; ///< For `run`.
    Path home;         ///< Has examples/, share/ and players/.
    /// editGame, from the library clew::editor. Without it there is no `edit`.
    Exit (*edit)(const Tool& tool, const Path& game) = nullptr;
    Path program = programFile(); ///< Its own file. What it has compiled is used again until that changes.

    int main(int argc, char** argv) const;
};

} // namespace clew
