#pragma once

#include "sim/view/draw_context.h"

namespace clew {

/// A use of one of the game's shaders, with a script's table of values for it, or nil, as they are now.
Effect effectOf(DrawContext& context, Name shader, TableRef uniforms);

} // namespace clew
