#pragma once

// An Aseprite file is an image whose frames are drawn side by side into one sheet when it is first read.

#include "content/assets/bitmap.h"
#include "import/imported.h"

namespace clew::aseprite {

/// By the end of its name.
bool isFile(std::string_view path);
/// Of one frame.
Rect measure(std::string_view bytes);

/// The image, and "path#Layer" for each layer or group by itself.
Imported import(const GameFiles& files, const std::string& path);
/// The visible layers, or the one that is named.
Bitmap drawSheet(std::string_view bytes, std::string_view layer = {});

} // namespace clew::aseprite
