#pragma once

#include "kits/adventure/play/verbs.h"

namespace clew::adventure {

/// Whether a click can get to any pixel of it, from where the player stands or from as near as they can walk. It asks
/// the conditions only of what lies over it.
bool canBeClicked(Tick& tick, const Targets::Target& target);

} // namespace clew::adventure
