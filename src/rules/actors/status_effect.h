#pragma once

#include "rules/stats/turn_clock.h"

namespace clew::rules {

/// The [status] tag.
struct Status {
    std::string id;
    std::string name;
    std::optional<double> duration;
    bool stacks = false;
    Numbers stats;
    std::vector<Effect> effects;
    Numbers modifiers;
    static const Type& describe();
};

/// Modifiers that last as long as one entry of a clock.
struct StatusEffect {
    Held<TurnClock> clock;
    i64 handle = 0;

    /// `timing` may give hooks, a subject, and another duration than the status has.
    static StatusEffect apply(
        Caller& caller, Held<StatBlock> stats, Held<TurnClock> clock, const Status& status, TimedEffect timing);
    bool cancel(Caller& caller) const { return clock.in(caller).remove(caller, handle); } // NOLINT(*-nodiscard)
    [[nodiscard]] bool active(Caller& caller) const { return clock.in(caller).has(handle); }
    [[nodiscard]] std::optional<double> remaining(Caller& caller) const { return clock.in(caller).remaining(handle); }

    static const Type& describe();
};

} // namespace clew::rules
