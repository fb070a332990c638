#pragma once

#include "sim/kit.h"

namespace clew::rpg {

/// Areas to walk in, events, quests and the dialogue stage.
const Kit& kit();

} // namespace clew::rpg
