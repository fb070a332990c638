#pragma once

#include "core/source.h"

namespace clew {

/// Compiles an effect as a browser would, which is stricter than a desktop: it never takes an int for a float. It needs
/// a current context, and refuses a driver that has no GLSL ES. shader.cpp has it.
std::optional<Diagnostic> checkShaderForPages(const Source& effect);

} // namespace clew
