// Where to put the pointer for a hotspot, and stepping it from one to the next.
#pragma once

#include "kits/adventure/state.h"

namespace clew::adventure {

/// The point of the screen nearest to its middle at which a click reaches it.
std::optional<Vec2> findClickable(Tick& tick, const Mark& mark);
/// Whether the player would have to walk before they could see it, and can.
bool isOutOfView(Tick& tick, const Mark& mark);
/// A point of bare floor, as far toward it as can be seen.
std::optional<Vec2> floorToward(Tick& tick, const Mark& mark);

/// Moves the pointer 1 on or -1 back: through the hotspots from left to right, the ways to those that are out of view,
/// and then the inventory.
void stepPointer(Tick& tick, int by);

} // namespace clew::adventure
