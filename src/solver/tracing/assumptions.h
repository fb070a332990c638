#pragma once

#include "solver/tracing/formula.h"
#include "solver/tracing/roots.h"

#include <map>
#include <set>

namespace clew::solver {

using Names = std::set<std::string, std::less<>>;
/// What code that is never run would change, each with an instruction that does so.
struct Writes {
    std::map<Address, u32> variables;
    std::map<std::string, u32, std::less<>> aspects;
    std::map<std::string, u32, std::less<>> story; ///< By the kit's natives and steps; see Solvable::changesStory.

    void add(const Writes& more);
};

/// Whether any of the addresses is that one, or its table's, or one of its keys'.
bool overlaps(const Names& addresses, std::string_view address);

/// What is known to matter in a game. A search takes all else not to, and begins again when it sees otherwise. What one
/// attempt has seen is held in the same form.
struct Assumptions {
    /// How much of a table is looked at, beyond single keys.
    enum class Survey : u8 { None, Keys, Order };
    struct TableUse {
        Survey survey = Survey::None;
        bool isReshaped = false;

        /// If it is not None, the table is part of the situation and its keys are no variables.
        [[nodiscard]] Survey keeping() const { return isReshaped ? survey : Survey::None; }
    };

    Names kept;               ///< Aspects; see Watcher.
    std::set<u32> eagerDraws; ///< The instructions whose every result must be tried.
    std::map<u32, TableUse> tables;
    /// For each place, what the player's position is compared with there.
    std::map<std::string, std::vector<Formula>> zones;

    // These hold addresses.
    Names read;
    Names written;
    Names inspected; ///< Which number or string it holds has been seen to matter.
    Names fresh;     ///< It has held an object that was made after the boot.
    Writes skipped;  ///< By minigames, which the search takes not to happen.
    // And these last for one search.
    Names silenced; ///< Code that is not followed may write it.
    Names presumed; ///< Such code was judged by what it holds.
    Names derived;  ///< It was given a value that came from others, which were not followed for its sake.

    [[nodiscard]] Survey keepingOf(u32 table) const;
    /// True if what was found under the earlier assumptions can no longer be trusted.
    bool absorb(const Assumptions& lessons);
    void beginSearch();
};

} // namespace clew::solver
