#pragma once

#include "core/base.h"

#include <string>
#include <string_view>

namespace clew {

/// Decompresses "zlib", "gzip" or "zstd" data that must hold exactly `size` bytes. It never makes more than that.
std::string inflateExactly(std::string_view codec, std::string_view bytes, u64 size);

} // namespace clew
