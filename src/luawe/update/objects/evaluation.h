#pragma once

#include "luawe/update/objects/reshaper.h"

namespace clew::luawe {

/// What a constructor's expression comes to for a table, if that can be known. It runs no script. `definition` is
/// the one that the table's fields were found to be from, or nil.
std::optional<Value> evaluate(Vm& vm, const Constructors& constructors, const Initial& initial, Value table,
    const Reshaper::Reader& reader, Value definition = {});

} // namespace clew::luawe
