#pragma once

// How far the search for a route has got. It is a value, so a search that takes many ticks is saved with the rest.

#include "kits/platformer/course.h"

namespace clew::platformer {

/// Sets of moves are bits, by their places in the repertoire.
using MoveSet = u64;
using Targets = std::vector<u32>; ///< Features.

/// Moves to try again after a wait, since how they end depends on when they begin.
struct Retry {
    MoveSet moves = 0;
    i64 period = 0;
    static const Type& describe();
};

/// From one place of rest to the next, by way of a coin; or to a goal.
struct Leg {
    Runner end;
    std::vector<u8> inputs;
    Targets taken;
    static const Type& describe();
};

struct Progress {
    static constexpr u8 tierCount = 3;

    /// Each but the first has an earlier one for its parent.
    struct Node {
        Runner runner;
        u32 parent = 0;
        u8 move = 0;
        bool rewarded = false;
        Retry retry; ///< For one that has waited: all that is left to try, and for how long.
        static const Type& describe();
    };
    /// No two are equal, so every library gives them in the same order.
    struct Entry {
        i64 cost = 0;
        u32 node = 0;
        u8 tier = 0;
        auto operator<=>(const Entry&) const = default;
        static const Type& describe();
    };

    u64 work = 0;
    std::vector<Leg> legs;
    std::vector<i32> setbacks; ///< For each feature.
    bool isOver = false;

    // A leg may have passed a point of no return. Then the last one from which the targets can be reached is sought by
    // halving, and `cannot` is not 0.
    u32 can = 0;
    u32 cannot = 0;
    std::optional<Leg> best; ///< From `can`, once that has been tried.

    // Of the leg that is being looked for.
    std::vector<Node> nodes;
    std::vector<Entry> open; ///< A heap. It is kept sorted between ticks, since libraries lay heaps out differently.
    std::vector<u64> seen;

    /// Whether all that it numbers is there, which a damaged save could make untrue.
    [[nodiscard]] bool fits(const Course& course, size_t moveCount) const;
    static const Type& describe();
};

} // namespace clew::platformer
