#pragma once

#include "draw/draw_list.h"
#include "sim/world.h"

namespace clew {

/// Copies a script's table of values for a shader, as they are now.
void addUniforms(Effect& effect, const Play& play, TableRef uniforms);

} // namespace clew
