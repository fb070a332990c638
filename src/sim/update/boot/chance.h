#pragma once

#include "sim/update/pairing.h"

#include <set>

namespace clew::update {

/// What the boot made from random draws, and is therefore the player's.
///
/// The new boot is given the draws that the old one had, so most of the time it makes the same and there is nothing to
/// decide. The rest is found by booting the new game with other draws too: what differs then is made by chance.
class Chance {
public:
    /// A part of an object: the hash of a key or of a field's name, or one of these.
    using Slot = u64;
    static constexpr Slot contents = 0; ///< A table's list, or a cell's value.

    Chance() = default;
    /// The second World of each Pairing is the new game's.
    Chance(const Pairing& edits, const std::deque<Pairing>& probes);

    /// Whether the saved World keeps its own, whatever that part of the new game's object holds.
    [[nodiscard]] bool keeps(Value fresh, Slot slot) const;
    [[nodiscard]] bool keepsAllOf(Value fresh) const { return whole_.contains(fresh.bits); }
    /// It holds something that is kept whole, which its other keys may describe.
    [[nodiscard]] bool keepsOldKeysOf(Value fresh) const { return holders_.contains(fresh.bits); }
    [[nodiscard]] bool keepsVariable(u64 keyOfLocal) const { return keeps({}, keyOfLocal); }
    /// Whether an entity that only the base has must stay, and one that only the new game has must be left out.
    [[nodiscard]] bool spares(Value base) const { return spared_.contains(base.bits); }
    [[nodiscard]] bool withholds(Value fresh) const { return withheld_.contains(fresh.bits); }

    /// By the bits of the second World's object. Variables are under nil.
    using Differences = std::map<u64, std::set<Slot>>;

private:
    void keepLists(const Side& fresh, const Differences& edited);
    void keepGroups(const Pairing& edits, const std::deque<Pairing>& probes);
    void keepWhole(const Side& fresh, Value root);

    Differences drawn_;
    Differences conflicts_;
    std::unordered_map<u64, u32> references_;
    std::unordered_set<u64> whole_;
    std::unordered_set<u64> holders_;
    std::unordered_set<u64> spared_;
    std::unordered_set<u64> withheld_;
};

} // namespace clew::update
