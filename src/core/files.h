#pragma once

#include "core/base.h"

#include <filesystem>

namespace clew {

using Path = std::filesystem::path;

// These refuse with the system's reason, such as "No such file or directory".
std::string readFile(const Path& path, size_t most = std::string::npos);
/// Whatever happens, the file is afterwards either as it was or whole, and on the disk.
void writeFile(const Path& path, std::string_view bytes);

} // namespace clew
