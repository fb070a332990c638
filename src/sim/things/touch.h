#pragma once

#include "sim/basics.h"

namespace clew {

/// Fires `touched` and `untouched` for what has changed since the last tick.
void announceTouches(Tick& tick);

} // namespace clew
