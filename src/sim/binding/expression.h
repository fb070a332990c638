#pragma once

// MWL's expressions in a running game. content/mwl/expression.h has the grammar's side.

#include "content/mwl/datum.h"
#include "sim/basics.h"

namespace clew {

/// Over the game as it stands: a name is a kit's, a variable or a flag, and one that was never set is 0. A function is
/// one that state.define names, a variable, or one of `math`. It may run a script.
Datum evaluateInGame(Tick& tick, std::string_view expression);
/// Over a table. A name that it lacks is an error, and a function that it lacks is one of `math`.
Datum evaluateWith(Tick& tick, std::string_view expression, Value names);

} // namespace clew
