#pragma once

#include "kits/scene3d/things/solid.h"

namespace clew::scene3d {

/// What a thing looks like, for both drawing and picking.
struct Figure {
    const LoadedModel* model = nullptr;
    Transform3 transform; ///< From the model's axes to the world's.
};

/// Nothing for a ground, a light, or a model whose file is gone. A billboard's width lies along `right`.
std::optional<Figure> figureOf(
    const World& world, const Thing& thing, const Found& found, const Transform3& placed, Vec3 right);

} // namespace clew::scene3d
