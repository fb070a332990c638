#pragma once

// The kinds that have no behaviour of their own.

#include "kits/scene3d/things/solid.h"

namespace clew::scene3d {

/// For a box, a sphere, a cylinder or a plane.
const Type& shapeType(Sort sort);
const Type& billboardType();

struct Terrain : Solid {
    Name heightmap;

    /// Null if it has none, or that cannot be read.
    [[nodiscard]] const Heightmap* heights(const World& world) const;
    static const Type& describe();
};

struct Light3 : Solid {
    double radius = 6;
    double intensity = 1;
    bool directional = false;

    static const Type& describe();
};

void declareShapes(Api& api);

} // namespace clew::scene3d
