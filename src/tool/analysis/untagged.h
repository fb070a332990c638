#pragma once

#include "tool/analysis/literals.h"

namespace clew {

/// Finds where a script asks for things by a template's name, though nothing in the game gives them that tag.
Diagnostics findUntaggedTemplates(const Content& content, std::span<const Literal> literals);

} // namespace clew
