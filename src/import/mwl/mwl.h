#pragma once

#include "content/mwl/tag.h"
#include "import/game_files.h"

namespace clew::mwl {

/// The outermost tags of those files, with macros, conditions and includes carried out. A file that another
/// includes is read only there. Gives nothing if a file could not be read, or a limit was reached.
std::optional<std::vector<Tag>> read(const GameFiles& files, std::span<const std::string> paths, Diagnostics& problems);

/// Indented by two spaces for each tag, with its comments and its meaning kept.
std::string format(std::string_view text);

/// A value that reads back as exactly `text`. It is in quotes only if it must be.
std::string quoted(std::string_view text);

} // namespace clew::mwl
