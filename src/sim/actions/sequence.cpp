#include "sim/actions/sequence.h"

#include "sim/tick.h"

namespace clew {
namespace {

/// A step that runs a script may find its own task ended.
bool wasCancelled(const Tick& tick) { return !tick.play.tasks.pool.find(tick.task); }

} // namespace

bool SeqStep::start(Tick& tick) {
    if (condition && !condition->holds(tick)) at = 1;
    return startFromHere(tick);
}

bool SeqStep::advance(Tick& tick) {
    if (at < steps.size() && !steps[at].view().advance(tick)) return false;
    moveOn();
    return startFromHere(tick) || catchUp(tick);
}

bool SeqStep::catchUp(Tick& tick) {
    while (tick.lateness.ticks > 0 && at < steps.size() && !wasCancelled(tick) && steps[at].view().catchUp(tick)) {
        moveOn();
        startFromHere(tick);
    }
    return at >= steps.size();
}

bool SeqStep::finish(Tick& tick) {
    while (at < steps.size() && !wasCancelled(tick)) {
        if (!steps[at].view().finish(tick)) return false;
        moveOn();
        startFromHere(tick);
    }
    return true;
}

void SeqStep::cancel(Tick& tick) {
    if (at < steps.size()) steps[at].view().cancel(tick);
}

bool SeqStep::startFromHere(Tick& tick) {
    while (at < steps.size() && !wasCancelled(tick) && steps[at].view().start(tick)) moveOn();
    return at >= steps.size();
}

const Type& SeqStep::describe() {
    static const Type type = stepType<SeqStep>(
        "SeqStep", {internal("steps", &SeqStep::steps), internal("condition", &SeqStep::condition),
                       internal("at", &SeqStep::at, Unmerged)});
    return type;
}

bool ParStep::each(Tick& tick, bool (*isOver)(Tick&, Step&)) {
    running.resize(steps.size(), 1);
    const Lateness before = tick.lateness;
    const Tasks& tasks = tick.play.tasks;
    const bool isFast = tasks.rateOf(tick.scope) > 1;
    for (size_t i = 0; i < steps.size() && !wasCancelled(tick); ++i) {
        tick.lateness = before;
        if (running[i] == 0 || !isOver(tick, steps[i])) continue;
        running[i] = 0;
        if (isFast) latestEnd = std::max(latestEnd, startingTimeIn(tick, tick.scope));
    }
    tick.lateness = before;
    if (std::ranges::count(running, 0) < std::ssize(running)) return false;
    if (!steps.empty()) noteLateness(tick, tick.scope, tasks.clockOf(tick.scope) - latestEnd);
    return true;
}

bool ParStep::start(Tick& tick) {
    return each(tick, [](Tick& in, Step& step) { return step.view().start(in); });
}

bool ParStep::advance(Tick& tick) {
    return each(tick, [](Tick& in, Step& step) { return step.view().advance(in); });
}

bool ParStep::finish(Tick& tick) {
    return each(tick, [](Tick& in, Step& step) { return step.view().finish(in); });
}

bool ParStep::catchUp(Tick& tick) {
    return each(tick, [](Tick& in, Step& step) { return step.view().catchUp(in); });
}

void ParStep::cancel(Tick& tick) {
    for (Step& step : steps) step.view().cancel(tick);
}

const Type& ParStep::describe() {
    static const Type type = stepType<ParStep>(
        "ParStep", {internal("steps", &ParStep::steps), internal("running", &ParStep::running, Unmerged),
                       internal("latestEnd", &ParStep::latestEnd, Cosmetic | Instant | Unmerged)});
    return type;
}

} // namespace clew
