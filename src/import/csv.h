#pragma once

#include "content/mwl/tag.h"
#include "import/game_files.h"

namespace clew {

/// Reads the file of each [table] that has one. Its lines become the table's [row]s or, with tag=, tags of that
/// name in the table's place.
void expandTables(std::vector<Tag>& tags, const GameFiles& files, Diagnostics& problems);

} // namespace clew
