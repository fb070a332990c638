#pragma once

// An RPG across an update. Areas, events and passages are known by their ids.

#include "sim/kit.h"

namespace clew::rpg {

/// Says which of the area that the boot entered is the same in all three Worlds.
void reenactArea(update::Reenactment& again);
/// Refuses if the player's area is gone.
void mergeRpg(update::Merge& merge);

} // namespace clew::rpg
