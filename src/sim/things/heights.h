#pragma once

#include "sim/basics.h"

namespace clew {

/// For a kit whose things have a height, and which derives from this beside Kit. Two things then overlap only if their
/// footprints do and they are level.
class Heights {
public:
    /// Null unless one of the game's kits has them.
    static const Heights* of(const Tick& tick);

    /// With `inTick`, it is enough that they passed each other's heights as they moved in this tick.
    [[nodiscard]] virtual bool areLevel(const Tick& tick, const Thing& one, const Thing& other, bool inTick) const = 0;

protected:
    ~Heights() = default;
};

} // namespace clew
