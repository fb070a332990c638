#pragma once

#include "kits/scene3d/things/solid.h"

namespace clew::scene3d {

/// The top of a ground or a terrain.
struct Floor {
    Id<Thing> thing;
    double z = 0;
};

/// The highest at an x and y of the world.
std::optional<Floor> floorAt(Tick& tick, Vec2 point);

} // namespace clew::scene3d
