#pragma once

#include "draw/light_map.h"

namespace clew {

/// Works out each light's shadow map: how near the first shadow begins along each of its rays, or 0 for none.
///
/// A point light's rays go through the sides of a square round it, clockwise from its top right corner, and nearness is
/// 1 over the larger of |x| and |y|. A directional light's are parallel, and nearness falls by 1 with each pixel.
/// Either way it is linear along an edge, so no ray takes a division.
class ShadowMapper {
public:
    static constexpr int rayCount = 1024;

    ShadowMapper(std::span<const Occluder> occluders, const Rect& target);

    /// `middle` and `half` are a directional light's: its rays cover that far to either side of that point.
    void cast(const Light& light, Vec2 middle, double half, std::span<float, rayCount> rays);

private:
    /// With room for the last four that are written together.
    using Rays = std::array<float, rayCount + 4>;
    static constexpr int cellsAcross = 24;

    template <class Visit> void eachCellOf(Vec2 from, Vec2 to, Visit visit) const;
    void gather(const Light& light);
    void castFromPoint(Vec2 point, Rays& rays) const;
    void castParallel(Vec2 heading, Vec2 middle, double half, Rays& rays) const;

    std::span<const Occluder> occluders_;
    Rect target_;
    /// A grid over the target, whose outer cells also have all that is beyond it.
    std::array<u32, cellsAcross * cellsAcross + 1> cellStarts_{};
    ScratchList<u32> cellItems_;
    ScratchList<u32> lastSeenBy_;
    u32 lightsSeen_ = 0;
    ScratchList<const Occluder*> near_;
};

} // namespace clew
