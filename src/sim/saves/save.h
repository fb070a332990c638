#pragma once

#include "sim/saves/file.h"
#include "sim/world.h"

namespace clew {

struct SaveOptions {
    double time = 0;
    std::string thumbnail;
};

/// The file has all that any later version of the game needs.
std::string save(const World& world, const SaveOptions& options = {});

struct Loaded {
    enum class Route : u8 {
        Exact,   ///< The game is the one that made the save.
        Updated, ///< It has changed, and the save was merged into it.
        Named,   ///< It was booted anew with the save's named data, so progress may have gone back.
    };

    World world;
    Route route = Route::Exact;
    std::string why;          ///< For the author: why it was Named.
    bool wasAskedFor = false; ///< By a migration.
    Diagnostics warnings;
    /// The waits and closures that an update left in old code, each at its line in the old source.
    Diagnostics leftovers;
};

/// Refuses a save that is damaged, of another game or of a later version, and decodes none of it.
SaveFile readSaveOf(const Game& game, std::string_view bytes);
/// Refuses, with a sentence for the player, whatever it cannot load at all. `start` is for a new boot.
Loaded load(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start = {});
/// The same from its named data alone, for a save that `load` has refused.
Loaded loadNamed(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start, std::string why);

/// Carries out the input's Load events, and gives the reasons for those that failed.
std::vector<std::string> loadRequested(World& world, const Input& input, Diagnostics& warnings);

} // namespace clew
