#pragma once

#include "sim/document.h"

namespace clew {

/// What one play, from a start or a restart, has added to one key and taken from it.
struct Tally {
    u64 play = 0;
    std::string key;
    double gained = 0;
    double spent = 0;
    static const Type& describe();
};

/// Data that outlives a run. No load, restore or rewind takes it back.
struct Profile {
    Document data;
    u64 plays = 0; ///< How many have begun, which gives each its number.
    /// The most that the latest plays have reached. A play that is taken back and goes over the same ground
    /// again adds nothing until it passes this.
    std::vector<Tally> ledger;
    static const Type& describe();
};

/// The global `profile`, and the Play's own side of the ledger.
struct Earnings {
    u64 play = 0;
    std::vector<Tally> tallies;
    static const Type& describe();
};

} // namespace clew
