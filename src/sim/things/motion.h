#pragma once

#include "sim/basics.h"

namespace clew {

struct Play;

/// Notes where everything is, for drawing to glide from.
void rememberPoses(Play& play);
/// After a jump in time, so that nothing glides across it.
void forgetPoses(Play& play);
/// Velocity, spin, lifetimes, and whatever each kind does by itself.
void moveThings(Tick& tick);

} // namespace clew
