#pragma once

// 3D models, which are converted to a Model as they are read.

#include "content/assets/model.h"
#include "import/imported.h"

namespace clew::models {

/// These refuse a file that is damaged, and tell `found` of what they leave out.
Model readGltf(const GameFiles& files, const std::string& path, Imported& found);
Model readVox(std::string_view bytes);

Imported import(const GameFiles& files, const std::string& path);
/// As Model::read takes it.
std::string convert(const GameFiles& files, const std::string& path);

} // namespace clew::models
