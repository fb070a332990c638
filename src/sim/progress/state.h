#pragma once

#include "core/memory/name_index.h"
#include "sim/progress/records.h"
#include "sim/things/thing.h"
#include "text/text.h"

namespace clew {

/// A named thing as it was made, so that a save can tell what play has changed.
struct Original {
    Thing thing;
    Any part;
    static const Type& describe();
};

struct Migration {
    u32 version = 0;
    Hook function;
    static const Type& describe();
};

/// The global `state`: the named data.
struct State {
    TableRef flags;
    TableRef vars;
    std::string place;
    Text placeTitle;
    std::vector<Record> records; ///< In the order of their first counts.
    NameIndex recordIndex;
    std::vector<Migration> migrations;

    TableRef defined; ///< From a name to the function or table that state.define gave it to.

    TableRef defaults;  ///< The flags and vars as the game's start left them.
    TableRef originals; ///< From a thing's name to its Original.
    TableRef awaited;   ///< A save's changes to things that have not been made yet.
    /// While there are any, a save holds `committed` in place of the data as it is.
    u32 holds = 0;
    std::string committed;

    static const Type& describe();
};

/// Counts as a visit, and leaves it with no title.
void setPlace(Tick& tick, const std::string& place);
void holdState(Tick& tick);
void releaseState(Tick& tick);
void commitState(Tick& tick);

} // namespace clew
