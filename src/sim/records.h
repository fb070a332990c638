// What the State counts: visits to places, what the player knows, and a game's own counters.
#pragma once

#include "sim/basics.h"

namespace clew {

struct Record {
    std::string key; ///< Its kind, a colon and its name.
    u32 count = 0;
    static const Type& describe();
};

/// A solver tells two states apart only by the records that something has read.
u32 countOf(Tick& tick, std::string_view kind, std::string_view name);
void addToCount(Tick& tick, std::string_view kind, std::string_view name);
/// The functions of `state` that stand on these.
std::vector<Function> recordFunctions();

} // namespace clew
