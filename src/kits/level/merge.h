#pragma once

// Levels across an update. They are known by their ids.

#include "sim/kit.h"

namespace clew::level {

/// Begins with the level that the base did, even if that is no longer the first.
void recallLevel(Tick& tick, const Play& base, const Edition& old);
/// Opens the level that is being played, if the boot did not.
void reenactLevel(update::Reenactment& again);
/// Refuses if that level is gone.
void mergeLevel(update::Merge& merge);

} // namespace clew::level
