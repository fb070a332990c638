#pragma once

// Pictures, sounds and fonts. What players do not read is converted as it is read.

#include "content/assets/bitmap.h"
#include "import/imported.h"

namespace clew::media {

/// The JSON beside a sheet from Aseprite or TexturePacker. Each frame is also the image "path#NAME".
Imported importAtlas(const GameFiles& files, const std::string& path);

bool isWebP(std::string_view bytes);
Rect measureWebP(std::string_view bytes);
/// As a PNG or, if it is lossy and opaque, a JPEG.
std::string convertWebP(std::string_view bytes);

bool isModule(std::string_view path);
/// One that is damaged may have no length, and is reported when it is played or checked.
Asset measureSound(std::string_view path, std::string_view bytes);
/// As bytes that openSoundFile takes.
std::string convertSound(std::string_view path, std::string bytes);

/// BMFont's text, XML or binary file and its pages, as the bytes of a BitmapFont.
std::string convertBmFont(const GameFiles& files, const std::string& path);

} // namespace clew::media
