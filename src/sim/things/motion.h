#pragma once

#include "sim/basics.h"

namespace clew {

struct Play;

/// For what was moved after `moveThings`, which notes every thing's pose as it passes.
void notePosesAgain(Tick& tick);
/// After a jump in time, so that nothing glides across it.
void forgetPoses(Play& play);
/// Velocity, spin, lifetimes, and whatever each kind does by itself.
void moveThings(Tick& tick);

} // namespace clew
