#pragma once

// What the player can do by keys and clicks.

#include "kits/rpg/state.h"

namespace clew::rpg {

/// Ends the player's step, and begins the next or starts an event.
void steerPlayer(Tick& tick);

} // namespace clew::rpg
