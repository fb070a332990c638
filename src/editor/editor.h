#pragma once // Public.

#include "tool/tool.h"

namespace clew {

/// `clew edit`, for Tool::edit.
Exit editGame(const Tool& tool, const Path& game);

} // namespace clew
