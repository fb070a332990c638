#pragma once

#include "sim/kit.h"

#include <map>

namespace clew {

/// By their paths in a game's folder: the Luau definitions of all that a game on `kit` can use, a file for each module
/// that it can require, and the settings that make luau-lsp read them.
std::map<std::string, std::string> typeFiles(const Kits& kits, std::string_view kit);

} // namespace clew
