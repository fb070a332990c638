#pragma once

// What the player can do: by keys and clicks, and as the named commands of a solver.

#include "kits/rpg/state.h"

namespace clew::rpg {

/// Ends the player's step, and begins the next or starts an event.
void steerPlayer(Tick& tick);

/// Whether the game is waiting for the player, and nothing else is about to happen.
bool isSettled(Tick& tick);
/// "use ID" for each event that the player can get to and start or, at a question, "choose TEXT" for each answer.
std::vector<std::string> listCommands(Tick& tick);
/// Refuses one that is not on that list. Until the game is settled again, messages, walks and fades take no time.
void applyCommand(Tick& tick, const std::string& command);

} // namespace clew::rpg
