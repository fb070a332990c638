#include "player/exported.h"

// Notices.cmake makes it.
extern "C" const char clewNotices[];

namespace clew {

std::shared_ptr<const Game> gameIn(Pack pack, const Kits& kits) {
    static_cast<void>(*static_cast<const volatile char*>(buildId)); // So that the linker keeps it.
    Diagnostics problems;
    std::shared_ptr<const Game> game = Game::make(std::move(pack.content), kits, problems, {});
    if (!game) raise("this player cannot play the game: {}", problems[0].message);
    return game;
}

std::string_view licenceNotices() { return clewNotices; }

void playHeadless(
    Session& session, RunningServices& services, std::optional<i64> lastTick, Console& console, bool (*isStopped)()) {
    while (!(isStopped && isStopped()) && console.status() == Success &&
           (!lastTick || session.world().run.tick < *lastTick)) {
        const Requests requests = services.advance(session);
        console.show(requests);
        if (requests.quit) break;
    }
}

} // namespace clew
