#pragma once

#include "core/describe/type.h"

namespace clew::rules {

/// A streak that grows while each trigger comes soon enough after the last.
struct TriggerTracker {
    double window = 0;
    double streak = 0;
    std::optional<double> lastTurn;

    static TriggerTracker make(double window);
    double trigger(double turn);
    [[nodiscard]] bool isActive(double turn) const {
        return lastTurn && turn >= *lastTurn && turn - *lastTurn <= window;
    }
    [[nodiscard]] double count(double turn) const { return isActive(turn) ? streak : 0; }
    void reset() { *this = {window}; }

    static const Type& describe();
};

} // namespace clew::rules
