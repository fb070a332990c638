#pragma once

#include "core/maths/geometry3.h"
#include "sim/things/thing.h"

namespace clew::scene3d {

struct Hit {
    Id<Thing> thing;
    double x = 0;
    double y = 0;
    double z = 0;
    double distance = 0;

    static const Type& describe();
};

/// The first visible thing with one of those tags whose triangles a ray meets. Its direction has the length 1.
std::optional<Hit> firstHit(Tick& tick, const Ray3& ray, Tags tags);

} // namespace clew::scene3d
