#pragma once

#include "import/imported.h"

namespace clew::ldtk {

/// Each level becomes the map "path#Level".
Imported import(const GameFiles& files, const std::string& path);

} // namespace clew::ldtk
