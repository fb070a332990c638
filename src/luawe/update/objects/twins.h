#pragma once

#include "luawe/update/outline.h"

namespace clew::luawe {

/// From table constructors of an old file to those that they became.
using TableTwins = std::unordered_map<const Expr*, const Expr*>;

/// Adds two constructors that are in the same place, and those inside them, unless one has merely taken the other's
/// place. Inner ones are known by their key, `id` or `name`, and then by likeness.
void addTwins(TableTwins& twins, const Outline& oldFile, const Expr& was, const Outline& newFile, const Expr& is);

} // namespace clew::luawe
