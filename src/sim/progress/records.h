// What the State counts: visits to places, what the player knows, and a game's own counters.
#pragma once

#include "sim/basics.h"

namespace clew {

struct Record {
    std::string key; ///< Its kind, a colon and its name.
    u32 count = 0;
    static const Type& describe();
};

/// Any count above `most` is given as that.
u32 countOf(Tick& tick, std::string_view kind, std::string_view name, u32 most = ~0U);
u32 peekCount(const std::vector<Record>& records, std::string_view key);
u32& countIn(std::vector<Record>& records, std::string_view key);
void addToCount(Tick& tick, std::string_view kind, std::string_view name);
bool knowsOf(Tick& tick, std::string_view subject);
/// The functions of `state` that stand on these.
std::vector<Function> recordFunctions();

} // namespace clew
