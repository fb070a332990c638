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
    return startFromHere(tick);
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

bool ParStep::each(Tick& tick, bool (StepView::*isOver)(Tick&) const) {
    running.resize(steps.size(), 1);
    for (size_t i = 0; i < steps.size() && !wasCancelled(tick); ++i) {
        if (running[i] != 0 && (steps[i].view().*isOver)(tick)) running[i] = 0;
    }
    return std::ranges::count(running, 0) == std::ssize(running);
}

void ParStep::cancel(Tick& tick) {
    for (Step& step : steps) step.view().cancel(tick);
}

const Type& ParStep::describe() {
    static const Type type = stepType<ParStep>(
        "ParStep", {internal("steps", &ParStep::steps), internal("running", &ParStep::running, Unmerged)});
    return type;
}

} // namespace clew
