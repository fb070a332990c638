#pragma once

#include "kits/rpg/state.h"

namespace clew::rpg {

void playMinigame(Tick& tick, Hook play, const std::optional<std::vector<std::string>>& outcomes);
/// Closes all that it made, and gives the outcome to the task that began it.
void endMinigame(Tick& tick, const std::optional<std::string>& outcome);
/// Ends one that has no outcomes once its function has, and one whose task has gone.
void tendMinigame(Tick& tick);

} // namespace clew::rpg
