#pragma once

#include "session/archive.h"

namespace clew {

/// All that a player has of a game, as one file for them to keep.
struct Backup {
    std::string game; ///< Its id.
    std::string now;  ///< A save of the running game, or nothing.
    Profile profile;
    std::vector<std::pair<std::string, std::string>> slots;

    [[nodiscard]] std::string bytes() const;
    /// It takes a save by itself too. Refuses anything else, and what is of another game.
    static Backup read(const Game& game, std::string_view bytes);
};

} // namespace clew
