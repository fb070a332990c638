#include "rules/dungeon/trigger_tracker.h"

#include "rules/rule.h"

namespace clew::rules {

TriggerTracker TriggerTracker::make(double window) { return {notNegative(window, "a window")}; }

double TriggerTracker::trigger(double turn) {
    streak = bounded(count(turn) + 1);
    lastTurn = turn;
    return streak;
}

const Type& TriggerTracker::describe() {
    using T = TriggerTracker;
    static const Type type = ruleObject<T>("TriggerTracker", "A streak or a combo. What it unlocks is up to scripts.",
        {
            field("window", &T::window, "The most turns from one trigger to the next.").range(0),
            internal("streak", &T::streak).range(0),
            internal("lastTurn", &T::lastTurn),
        },
        {
            function<&T::make>("new", "window", "With no streak."),
            function<&T::trigger>(
                "trigger", "turn", "Extends the streak if it is active, or starts it at 1. Gives it."),
            function<&T::isActive>("isActive", "turn", "Whether that turn is in the window after the last trigger."),
            function<&T::count>("count", "turn", "The streak, or 0 once it has lapsed."),
            function<&T::reset>("reset", "", "Ends the streak."),
        });
    return type;
}

} // namespace clew::rules
