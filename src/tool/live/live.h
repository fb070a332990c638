#pragma once

// Taking a running game over to changed files. None of it touches the World that is running.

#include "desktop/run.h"
#include "tool/live/watch.h"

namespace clew {

struct Tool;

/// The World brought into `game`, as a save that is exact there, or the error that it fails with in its first ticks.
Result<Successor> carryOver(const World& world, const std::shared_ptr<const Game>& game, int trialTicks = 3);

/// All that has been played in a run, through any number of reloads.
class Played {
public:
    /// Call it before a Successor takes the session's place.
    void keep(const Session& session);
    /// Plays it from the start in `game`, with no window.
    [[nodiscard]] Result<Successor> replay(const Session& session, const std::shared_ptr<const Game>& game) const;

private:
    [[nodiscard]] Recording with(const Session& session) const;

    std::optional<Recording> earlier_;
};

/// The `beforeFrame` of `clew run`.
class LiveReload {
public:
    LiveReload(const Tool& tool, const Path& named, bool isScript)
        : tool_(tool), named_(named), watch_(named, isScript) {}

    std::optional<Successor> beforeFrame(Player& player);

private:
    const Tool& tool_;
    Path named_;
    Watch watch_;
    Played played_;
    bool replays_ = false;
};

} // namespace clew
