#pragma once

// The steps that are made of others.

#include "sim/actions/condition.h"
#include "sim/actions/step.h"

namespace clew {

/// One after another. With a condition, it is the first step or else the second.
struct SeqStep {
    std::vector<Step> steps;
    std::optional<Condition> condition;
    u32 at = 0;

    bool start(Tick& tick);
    bool advance(Tick& tick);
    bool finish(Tick& tick);
    void cancel(Tick& tick);
    bool catchUp(Tick& tick);

    static const Type& describe();

private:
    void moveOn() { at = condition || at >= steps.size() ? static_cast<u32>(steps.size()) : at + 1; }
    bool startFromHere(Tick& tick);
};

/// All at once.
struct ParStep {
    std::vector<Step> steps;
    std::vector<u8> running;
    i64 latestEnd = 0; ///< Of those that ended while the clock was fast.

    bool start(Tick& tick);
    bool advance(Tick& tick);
    bool finish(Tick& tick);
    void cancel(Tick& tick);
    bool catchUp(Tick& tick);

    static const Type& describe();

private:
    /// `isOver` runs for each step that is still running.
    bool each(Tick& tick, bool (*isOver)(Tick&, Step&));
};

} // namespace clew
