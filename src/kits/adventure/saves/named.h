#pragma once

// The adventure's part of a save's named data. To a migration it is saved.kits.adventure:
//
//     { player = "ada", previous = "yard", items = { ada = { "key", "rope" } }, triggers = { bell = 2 },
//       cast = { ada = { scene = "hall", x = 10, y = 20, heading = "left" } } }

#include "kits/adventure/state.h"
#include "sim/saves/data.h"

namespace clew::adventure {

void writeProgress(const Play& play, DataWriter& out);
/// Puts the player back in `state.place`, without entering it again.
void readProgress(Tick& tick, Value saved);

} // namespace clew::adventure
