#pragma once // Public.

// All that an adventure in C++ needs. It declares itself in the `prepare` of a kit of its own:
//
//     const auto key = define(tick, Item{.name = "key", .description = {"Small, and brass."}});

#include "kits/adventure/acts.h"
#include "kits/adventure/definitions/define.h"
#include "sim/kit.h"

namespace clew::adventure {

const Kit& kit();

} // namespace clew::adventure
