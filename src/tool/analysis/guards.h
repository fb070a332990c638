#pragma once

#include "core/source.h"

#include <set>

namespace clew {

/// The names, such as "jit" and "table.getn", that a script tests for being there.
std::set<std::string, std::less<>> guardedNamesIn(const Source& script);
/// Whether libraries look for it, to tell which Lua or which program they are running in.
bool isOfAnotherLua(std::string_view path);

} // namespace clew
