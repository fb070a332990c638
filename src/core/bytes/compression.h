#pragma once

#include "core/base.h"

namespace clew {

/// Most takes a second for 3 MB, and in the players for Windows and the web it is only High.
enum class Effort : u8 { Low = 1, High = 4, Most = 19 };

/// One zstd frame.
std::string compress(std::string_view bytes, Effort effort = Effort::Low);
/// Refuses a damaged frame, and one that holds more than `limit` bytes.
std::string decompress(std::string_view frame, u64 limit);

} // namespace clew
