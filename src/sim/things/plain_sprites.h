#pragma once

#include "sim/scene.h"

namespace clew {

/// Draws the things of Things::order from `first` for as long as they are sprites with no parent, clip or shader, which
/// is what a game has thousands of. Gives the position of the first that is not, or `end`.
u32 drawPlainSprites(Scene& scene, u32 first, u32 end);

} // namespace clew
