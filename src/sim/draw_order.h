#pragma once

#include "sim/world.h"

namespace clew {

/// Visible things that were made one after another, and that nothing is drawn between.
struct DrawRun {
    u32 place = 0; ///< Of its layer, from the back.
    u32 layer = 0;
    double depth = 0;
    double y = 0;
    u32 first = 0; ///< In Things::order.
    u32 end = 0;
};

/// All that is visible, from the back. The list is good until the next call on this thread.
std::span<const DrawRun> drawOrder(const World& world);

} // namespace clew
