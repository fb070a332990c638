#pragma once

#include "sim/updatable.h"

namespace clew::adventure {

/// Merges the Definitions, and then fits to it all that goes by a position in it. Refuses if the player's scene is
/// gone.
void mergeAdventure(update::Merge& merge);

} // namespace clew::adventure
