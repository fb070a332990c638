#pragma once

#include "import/imported.h"

namespace clew::tiled {

/// A TMX or JSON map, with its tilesets and templates.
Imported import(const GameFiles& files, const std::string& path);

} // namespace clew::tiled
