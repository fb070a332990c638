#pragma once

#include "core/base.h"

namespace clew {

/// One zstd frame, made for speed.
std::string compress(std::string_view bytes);
/// Refuses a damaged frame, and one that holds more than `limit` bytes.
std::string decompress(std::string_view frame, u64 limit);

} // namespace clew
