#pragma once

#include "core/source.h"
#include "session/recording.h"
#include "solver/driver.h"

namespace clew::solver {

/// One command as a line of a walkthrough.
std::string lineOf(std::string_view command);

/// Plays a walkthrough from a new game, which was made with `searches`. Gives what keeps it from winning, if anything.
/// Lines that begin with # are comments, and a line "goal GOAL" says what counts as a win.
std::optional<Diagnostic> playWalkthrough(const std::shared_ptr<const Game>& game, const Source& walkthrough);

/// Plays the commands in `game` as a player would, at a player's pace, and gives that input. `start` is the World that
/// they were found from, and `save` what it was loaded from. Refuses if they cannot be played so, or then do not win.
Recording playWithClicks(const std::shared_ptr<const Game>& game, const World& start, const std::string& save,
    std::span<const std::string> commands, const std::optional<Condition>& goal);

} // namespace clew::solver
