#pragma once

#include "sim/binding/api.h"

namespace clew {

void declareEmitter(Api& api);
Id<Thing> burstAt(Tick& tick, u32 count, TableRef properties);

} // namespace clew
