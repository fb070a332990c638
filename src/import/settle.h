#pragma once

#include "content/content.h"

namespace clew {

/// Once all files and tags are read: checks the engine's tags against each other, cuts the sheets and makes the
/// [tilemap]s.
void settleContent(Content& content, Diagnostics& problems);

} // namespace clew
