#pragma once

#include "tool/project.h"

namespace clew {

/// Writes a #line: id after each line of the game's story that has none, and changes no other byte of its files.
/// False if there was none to write.
bool writeLineIds(Project& project, const Content& content);

} // namespace clew
