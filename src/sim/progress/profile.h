#pragma once

#include "sim/progress/document.h"

namespace clew {

/// What one play, from a start or a restart, has added to one key by one reward.
struct Tally {
    u64 play = 0;
    std::string key; ///< With the reward's name, or the places of its calls.
    double gained = 0;

    bool operator==(const Tally&) const = default;
    static const Type& describe();
};

/// Data that outlives a run. No load, restore or rewind takes it back.
struct Profile {
    Document data;
    u64 plays = 0; ///< How many have begun.
    /// The most that the latest plays have reached. A play that is taken back and goes over the same ground
    /// again adds nothing until it passes this.
    std::vector<Tally> ledger;
    NameIndex ledgerIndex;

    /// The number of a new play. Two copies of the game that run at once have other seeds, and so give other numbers.
    u64 beginPlay(u64 seed);
    /// As Document::merge does.
    void merge(Profile& base, Profile& other);
    static const Type& describe();
};

/// The global `profile`, and the Play's own side of the ledger.
struct ProfileLedger {
    u64 play = 0;
    std::vector<Tally> tallies;
    NameIndex index;
    static const Type& describe();
};

} // namespace clew
