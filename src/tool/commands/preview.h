#pragma once

#include "content/assets/bitmap.h"
#include "core/bytes/files.h"
#include "core/diagnostic.h"

namespace clew {

/// A whole map, or an image's first frame, at its own size on a clear background. `file` may end in # and a level
/// or a layer. A map needs a current GL context. Gives nothing if it adds to `problems`.
std::optional<Bitmap> preview(const Path& file, Diagnostics& problems, Diagnostics& warnings);

} // namespace clew
