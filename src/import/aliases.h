#pragma once

#include "core/diagnostic.h"
#include "import/game_files.h"
#include "luawe/code/modules.h"

namespace clew {

constexpr std::string_view luauSettingsFile = ".luaurc";

/// From all of a game's .luaurc files. One that cannot be read is a warning.
std::vector<luawe::Alias> readAliases(const GameFiles& files, Diagnostics& warnings);

} // namespace clew
