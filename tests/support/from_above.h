#pragma once

// Small 3D scenes, lit evenly.

#include "support/picture.h"

namespace clew::testing {

/// Seen from straight above, a unit is four pixels, and the world's 0 is the picture's corner.
/// The script has `scene`, `put(kind, x, y, more)` and `floor()`.
Files fromAbove(const std::string& script, Files files = {});
Bitmap pictureFromAbove(const std::string& script, Files files = {});
/// A letter for each unit, and a space after each row.
std::string seenFromAbove(const std::string& script, Files files = {});

} // namespace clew::testing
