#pragma once

#include "core/bytes/bytes.h"
#include "sim/tick.h"

#include "core/serialise/serialiser.h"
#include <unordered_map>

namespace clew::solver {

/// Gives two Plays one key if they differ only in what makes no difference to what can happen next: cosmetic fields,
/// clocks, generators, which slots their tasks and things are in, and the order in which tables got their keys.
/// Each thread needs its own.
class StateHasher {
public:
    u64 keyOf(Tick& tick);
    /// The path to the first thing that gives the two other keys.
    std::string difference(Tick& a, Tick& b);

private:
    class Walk;
    /// A Shared value is walked once. Of the script values in it, only those that can change are looked at again.
    struct Summary {
        Any kept;
        u64 hash = 0;
        std::vector<Value> changing;
    };

    std::string_view walk(Tick& tick, Trail* trail);

    ByteWriter out_;
    std::unordered_map<const void*, Summary> summaries_;
    std::unordered_map<const Type*, std::vector<std::pair<const Field*, const Type*>>> fields_;
};

} // namespace clew::solver
