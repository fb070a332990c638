#pragma once

// CharacterBody::describe says what these do.

#include "sim/basics.h"

namespace clew {

Id<Task> walkTo(Tick& tick, Id<Thing> id, Ref goal, double speed);
Id<Task> chase(Tick& tick, Id<Thing> id, Id<Thing> quarry, double speed);
const Type& walkStepType();

} // namespace clew
