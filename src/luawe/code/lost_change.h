#pragma once

#include "luawe/code/program.h"

namespace clew::luawe {

/// Whether the table that an instruction fetches is changed and then never used, as in `table.insert(a.b, c)`. That
/// does nothing if the table is a copy. It follows no branch.
bool isChangedAndDropped(const Program& program, u32 pc);

} // namespace clew::luawe
