#pragma once

#include "draw/light_map.h"
#include "sim/view/draw_context.h"

namespace clew {

/// What the things of one camera's view have left for its light map.
struct Lighting {
    ScratchList<Light> lights;
    ScratchList<u16> pages; ///< The offscreen pictures of its layers, which that lights as well.
};

/// Once they are all drawn. It does nothing to a view with no lights and a white ambient. `toPixels` is from the world.
void applyLighting(DrawContext& context, const Transform& toPixels);

void declareLights(Api& api);

} // namespace clew
