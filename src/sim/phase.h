#pragma once

#include "core/base.h"

namespace clew {

/// The parts of a tick, in order, as a debugger's Probe is told of them.
enum class Phase : u8 { Listening, Events, Steps, Tasks, Moving, Velocity, Bodies, Touches, Settling, End };

} // namespace clew
