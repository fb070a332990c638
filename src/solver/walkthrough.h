#pragma once

#include "core/source.h"
#include "sim/game.h"
#include "solver/report.h"

namespace clew::solver {

/// One command as a line of a walkthrough.
std::string lineOf(std::string_view command);

/// Plays a walkthrough from a new game. Gives what keeps it from winning, if anything. Lines that begin with # are
/// comments. It may begin with "goal GOAL", which says what counts as a win, and with "seed N".
std::optional<Diagnostic> playWalkthrough(const std::shared_ptr<const Game>& game, const Source& walkthrough);
/// A walkthrough's commands take no time, so a timer that goes off during one is left out or waited for before it.
void fitForWalkthrough(const std::shared_ptr<const Game>& game, const std::optional<Condition>& goal, Way& way);

} // namespace clew::solver
