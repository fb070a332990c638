#pragma once

#include "core/source.h"

namespace clew {

/// One of Clew's own shaders, by a name such as "@blur". Refuses any other.
Source builtInShader(const std::string& name);

} // namespace clew
