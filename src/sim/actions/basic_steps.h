#pragma once

// The steps that need no kit, and hold no others.

#include "sim/actions/step.h"
#include "sim/binding/convert.h"
#include "sim/solving/watcher.h"
#include "sim/tick.h"

namespace clew {

struct WaitStep {
    double seconds = 0;
    i64 due = 0;

    bool start(Tick& tick) {
        due = startingTimeIn(tick, tick.scope) + toTicks(seconds);
        return false;
    }
    bool advance(Tick& tick) const {
        const i64 late = tick.play.tasks.clockOf(tick.scope) - due;
        if (late >= 0) noteLateness(tick, tick.scope, late);
        return late >= 0;
    }
    void finish(Tick& /*tick*/) const {}
    /// One that takes no time must still take a tick, or a loop of them would never end.
    bool catchUp(Tick& tick) const { return toTicks(seconds) > 0 && advance(tick); }

    static const Type& describe() {
        static const Type type = stepType<WaitStep>(
            "WaitStep", {internal("seconds", &WaitStep::seconds), internal("due", &WaitStep::due, Cosmetic | Instant)});
        return type;
    }
};

/// If its function waits, it is over one tick of the clock after that returns.
struct CallStep {
    Hook function;
    std::vector<Ref> arguments;
    Id<Task> task;

    bool start(Tick& tick) {
        if (tick.watcher) tick.watcher->stepCalls();
        task = startFunction(tick, function, valuesOf({arguments}));
        return hasReturned(tick);
    }
    bool advance(Tick& tick) const {
        if (!hasReturned(tick)) return false;
        noteLateness(tick, tick.scope, tick.play.tasks.ticksPassedIn(tick.scope) - 1);
        return true;
    }
    bool catchUp(Tick& tick) const {
        if (!hasReturned(tick) || tick.lateness.ticks == 0) return false;
        --tick.lateness.ticks;
        return true;
    }
    bool finish(Tick& tick) const { return finishTask(tick, task); }
    void cancel(Tick& tick) const { endTask(tick, task); }

    static const Type& describe() {
        static const Type type = stepType<CallStep>(
            "CallStep", {internal("function", &CallStep::function), internal("arguments", &CallStep::arguments),
                            internal("task", &CallStep::task, Unmerged)});
        return type;
    }

private:
    /// If not, a fast clock wakes the step's own task as the function returns, so that it can catch up.
    bool hasReturned(Tick& tick) const {
        Task* called = tick.play.tasks.pool.find(task);
        if (called && tick.play.tasks.rateOf(tick.scope) > 1 && std::ranges::count(called->waiters, tick.task) == 0)
            called->waiters.push_back(tick.task);
        return !called;
    }
};

/// Sets one of the flags, or of the vars.
struct SetStep {
    std::string name;
    Ref value;
    bool isVar = false;
    bool onlyIfEmpty = false;

    void start(Tick& tick) const {
        const TableRef table = isVar ? tick.play.state.vars : tick.play.state.flags;
        if (!onlyIfEmpty || tick.memory.get(table, name).isNil()) tick.memory.set(table, name, value);
    }

    static const Type& describe() {
        static const Type type = stepType<SetStep>(
            "SetStep", {internal("name", &SetStep::name), internal("value", &SetStep::value),
                           internal("isVar", &SetStep::isVar), internal("onlyIfEmpty", &SetStep::onlyIfEmpty)});
        return type;
    }
};

struct StopStep {
    static void start(Tick& tick) { endTask(tick, tick.task); }

    static const Type& describe() {
        static const Type type = stepType<StopStep>("StopStep", {});
        return type;
    }
};

} // namespace clew
