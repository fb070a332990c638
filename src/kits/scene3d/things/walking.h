#pragma once

#include "kits/scene3d/things/solid.h"

namespace clew::scene3d {

/// One tick of a grounded thing: its velocity, which slides along what stops it, and its height.
void moveOverFloors(Tick& tick, Thing& thing, Solid& solid, double delta);
Id<Task> moveTo(Tick& tick, Id<Thing> id, Vec2 goal, double speed);
Id<Task> walkTo(Tick& tick, Id<Thing> id, Vec2 goal, double speed);
const Type& journeyType();

} // namespace clew::scene3d
