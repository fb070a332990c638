#pragma once

#include "core/maths/geometry.h"

namespace clew {

struct World;

/// For a kit that has a camera of its own, and derives from this beside Kit. Placed sounds are then heard from there.
class AudioListener {
public:
    struct Bearing {
        double across = 0; ///< From -1 at the screen's left edge to 1 at its right.
        double distance = 0;
    };
    [[nodiscard]] virtual Bearing bearingOf(const World& world, Vec2 place) const = 0;

protected:
    ~AudioListener() = default;
};

} // namespace clew
