#pragma once

#include "rules/stats/stat_block.h"

namespace clew::rules {

struct TimedEffect {
    std::string id;
    std::optional<double> duration;
    Hook tick;
    Hook onExpire;
    Ref subject;
    i64 handle = 0;
    Held<StatBlock> stats;
    std::vector<i64> modifiers; ///< The handles of those in `stats` that end with the effect.
    static const Type& describe();
};

/// Counts the turns that have passed, and ticks what lasts for some of them.
class TurnClock {
public:
    static TurnClock make() { return {}; }

    double turn = 0;
    std::vector<TimedEffect> effects; ///< By handle.

    i64 add(const TimedEffect& effect);
    /// Does not call its `onExpire`.
    bool remove(Caller& caller, i64 handle);
    [[nodiscard]] bool has(i64 handle) const { return positionOf(handle).has_value(); }
    [[nodiscard]] std::optional<double> remaining(i64 handle) const;
    [[nodiscard]] std::optional<i64> find(const std::string& id, Ref subject) const;
    /// An effect that is added meanwhile first ticks in the next advance.
    void advance(Caller& caller, std::optional<double> turns);

    void check() const;
    static const Type& describe();

private:
    [[nodiscard]] std::optional<size_t> positionOf(i64 handle) const;
    i64 lastHandle_ = 0;
};

} // namespace clew::rules
