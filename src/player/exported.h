#pragma once // Public.

#include "content/assets/pack.h"
#include "player/console.h"
#include "player/service.h"

namespace clew {

/// The whole of a player's main: plays the game that was joined to this program. The desktop module has it for Linux
/// and Windows, and the web module for a page. A page goes on after it returns, so the services must be static.
int playExport(int argc, char** argv, const Kits& kits, const Services& services = {});

/// A hash of the source that goes into a player. `clew export` looks for its own in one.
extern const char* const buildId;
/// Refuses a game that needs a kit which is not among them.
std::shared_ptr<const Game> gameIn(Pack pack, const Kits& kits);
/// Of Clew, and of the libraries and fonts that are built into it.
std::string_view licenceNotices();
/// With no window or sound, until the last tick, the end of its input, an error, or `isStopped()`.
void playHeadless(Session& session, RunningServices& services, std::optional<i64> lastTick, Console& console,
    bool (*isStopped)() = nullptr);

} // namespace clew
