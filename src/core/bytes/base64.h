#pragma once

#include "core/base.h"

namespace clew {

/// The standard alphabet, with padding.
std::string toBase64(std::string_view bytes);
/// Skips white space, and refuses any other stray character.
std::string fromBase64(std::string_view text);

} // namespace clew
