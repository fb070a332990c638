#pragma once

#include "sim/saves/save.h"

namespace clew {

struct Project;

/// `clew check --against`: tells the consoles what an update from one game to the other would leave in old code, and as
/// errors what it would lose. Each is told to the project whose line it is at.
void checkAgainst(
    Project& old, const std::shared_ptr<const Game>& before, Project& now, const std::shared_ptr<const Game>& after);

/// The error for a save whose progress has gone back though no migration asked for that.
std::optional<Diagnostic> setbackIn(const Loaded& loaded);

/// Plays a recording, and calls `visit` with the World at that many ticks, spread evenly up to its end.
void sampleRecording(const std::shared_ptr<const Game>& game, const struct Recording& recording, i64 count,
    const std::function<void(const World&)>& visit);

} // namespace clew
