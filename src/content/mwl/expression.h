#pragma once

// MWL's formulas and conditions. docs/mwl.md has the grammar.

#include "content/mwl/datum.h"

#include <functional>

namespace clew {

/// Gives the value of a name such as "unit.hp", or nil. With `arguments`, it calls the function of that name.
using NameLookup = std::function<Datum(std::string_view name, const std::vector<Datum>* arguments)>;

/// Refuses a malformed expression, a missing name, a division by zero, and arithmetic on what is no number.
Datum evaluate(std::string_view expression, const NameLookup& lookUp);
/// Refuses a malformed one.
void checkExpression(std::string_view expression);

} // namespace clew
