#pragma once

// Content as scripts see it.

#include "content/mwl/definitions.h"
#include "sim/binding/api.h"

namespace clew {

/// A frozen copy, in which each tag's children are also listed under their own name.
Value toScript(Tick& tick, const Datum& datum);
/// Whatever is no number or string is a boolean.
Datum datumOfValue(const luawe::Memory& memory, Value value);

/// Makes the global `data`, and the functions behind its hooks. Gives those by their names.
std::map<std::string, Value, std::less<>> declareData(luawe::Program& program, const Definitions& definitions);

/// Loads each module that a hook names, to see that it has the function.
void checkHooks(Tick& tick, const Definitions& definitions, Diagnostics& problems);

Converter datumConverter();
/// The tables that `data` would have with other definitions, by their ids. They are ordinary frozen ones.
std::map<u64, Value> copyOfData(luawe::Memory& memory, const class Game& game, std::span<const Datum> roots);

} // namespace clew
