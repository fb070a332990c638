#pragma once

#include "core/align.h"

#include <span>
#include <vector>

namespace clew::update {

struct Pick {
    bool isNew = false;
    u32 position = 0; ///< In the new game's list if it is new, and otherwise in the saved one.
};

/// The three-way merge of a list whose items come and go one by one. They are given by their identities. What the
/// author removed is left out, and what they added goes beside its neighbours. Their order is taken too, unless play
/// has changed that.
std::vector<Pick> mergeMembers(std::span<const u64> base, std::span<const u64> fresh, std::span<const u64> saved);

/// How many items of the new list are behind whatever has passed `position` items of the old one.
u32 positionAfter(const Alignment& moves, u32 position);

} // namespace clew::update
