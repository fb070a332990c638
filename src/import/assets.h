#pragma once

// Which importer a file goes to.

#include "import/imported.h"

namespace clew {

/// Whether importFile may find anything in a file of that name.
bool isImportable(std::string_view path);
/// An image, a map or any other asset but a script. It refuses, or throws a Misread.
Imported importFile(const GameFiles& files, const std::string& path);
/// An asset's bytes. An image that has to be drawn first comes as a PNG file.
std::string readAsset(const GameFiles& files, std::string_view name);

} // namespace clew
