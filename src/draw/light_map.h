#pragma once

#include "draw/painter.h"

namespace clew {

/// All its lengths are in the target's pixels.
struct Light {
    Vec2 at;
    Vec2 heading{1, 0};
    bool isDirectional = false; ///< It comes from afar, and `radius` is how far beyond the view a shadow may begin.
    double radius = 0;
    double cone = 360;
    double falloff = 1;
    double height = 1; ///< Above the picture. For a directional light, for each pixel along it.
    Color color;
    double intensity = 1;

    bool hasShadows = false;
    double softness = 0; ///< Its own radius; for a directional light, for each pixel of distance.
    u64 blockedBy = 0;   ///< A bit for each group of occluders.
    u32 owner = 0;       ///< Its own occluders do not block it.

    /// Where its occluders can be.
    [[nodiscard]] Rect reach(const Rect& target) const;
};

/// One edge of something that blocks light, which is on its right. The thing itself is lit, and the shadow begins
/// behind it.
struct Occluder {
    Vec2 from;
    Vec2 to;
    u64 groups = 0; ///< With none, it blocks every light.
    u32 owner = 0;
};

/// Adds the light map for a painter's list, and gives its page.
u16 addLightMap(
    const Painter& painter, Color ambient, std::span<const Light> lights, std::span<const Occluder> occluders);

} // namespace clew
