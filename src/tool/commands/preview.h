#pragma once

#include "content/assets/bitmap.h"
#include "core/bytes/files.h"
#include "core/diagnostic.h"
#include "sim/kit.h"

namespace clew {

/// A whole map or an image's first frame at its own size, or a model, on a clear background. `file` may end in # and a
/// level or a layer. All but an image need a current GL context, and a model the 3D kit. Gives nothing if it adds to
/// `problems`.
std::optional<Bitmap> preview(const Path& file, Diagnostics& problems, Diagnostics& warnings, const Kits& kits = {});

} // namespace clew
