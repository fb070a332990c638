// The life of a task. Rules:
//
// - Resuming a task or running a step runs scripts, which may end any task, this one too, and move the pool. Hold an Id
//   across it, never a Task*.
// - endTask runs no script. Its waiters become due, and wake in the scheduler's own turn.
// - A step is not entered while it is inside one of its functions, and is freed only when the tick ends.
// - Sleepers wake by their due tick, and then by the serial that they were given, so the order is the same everywhere.
// - A step's task is a sleeper only on a fast clock, when it began or its function returned in mid-tick.
// - Queues hold the ids of tasks that have ended. Whoever reads one skips those.

#include "sim/tasks/task.h"

#include "core/memory/temporarily.h"
#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/solving/watcher.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"

namespace clew {
namespace {

constexpr size_t taskLimit = 1'000'000;
/// Starting a task costs about as much as this many loop rounds.
constexpr u64 startingWork = 48;

/// Null if the task has ended, or does so now because its owner is gone.
Task* livingTask(Tick& tick, Id<Task> id) {
    Task* task = tick.play.tasks.pool.find(id);
    if (!task || !task->owner || tick.play.things.pool.find(task->owner)) return task;
    endTask(tick, id);
    return nullptr;
}

/// Adds a task without running it. Gives nobody if its scope is closed.
Id<Task> addTask(Tick& tick, Task task) {
    Tasks& tasks = tick.play.tasks;
    // A step is kept until the tick ends, so each takes new memory.
    tick.vm.spend(task.step.any ? 4 * startingWork : startingWork);
    if (tasks.pool.size() >= taskLimit)
        throw luawe::Exhausted(
            fmt::format("there are more than {} tasks, tweens and timers at once, which is the limit", taskLimit));
    if (!task.scope) task.scope = tick.scope;
    if (!tasks.scopes.find(task.scope)) return {};
    if (task.foreground) holdState(tick);
    task.began = startingTimeIn(tick, task.scope);
    Holdings::Owned* owned = task.scope == rootScope ? nullptr : tick.holdings.listsOf(task.scope);
    const Id<Task> id = tasks.pool.add(std::move(task));
    if (owned) owned->tasks.push_back(id);
    if (tick.bootLog) tick.bootLog->noteTask(id);
    if (tick.watcher) tick.watcher->taskAdded(id);
    return id;
}

/// Runs one of a step's functions, and ends the task if that ends the step or fails. It does nothing to a step that is
/// inside one already.
template <class Run> void runStep(Tick& tick, Id<Task> id, Run run) {
    Task* task = livingTask(tick, id);
    if (!task || std::ranges::count(tick.stepsRunning, id) > 0) return;
    const Within within(tick, task->scope, id);
    const Temporarily<Lateness> callers(tick.lateness, tick.lateness);
    tick.stepsRunning.push_back(id);
    bool isOver = false;
    try {
        isOver = run(task->step.view());
    } catch (...) {
        tick.stepsRunning.pop_back();
        endTask(tick, id);
        throw;
    }
    tick.stepsRunning.pop_back();
    if (isOver) endTask(tick, id);
}

void resumeWithHanded(Tick& tick, Id<Task> id, Value handed) {
    if (!handed.is(luawe::Tag::Table)) return resumeTask(tick, id, {&handed, handed.isNil() ? 0U : 1U});
    const std::span<const Value> items = tick.memory.items(handed);
    resumeTask(tick, id, std::vector<Value>(items.begin(), items.end()));
}

void wake(Tick& tick, Sleeper sleeper) {
    const Id<Task> id = sleeper.task;
    Task* task = livingTask(tick, id);
    if (task && !task->copies.isNil()) {
        renewModules(tick, id);
        task = livingTask(tick, id);
    }
    if (!task) return;
    const Temporarily<Lateness> own(tick.lateness, {});
    const i64 late = sleeper.awaitsTick ? 0 : tick.play.tasks.clockOf(task->scope) - sleeper.due;
    if (task->timer.isNil()) {
        noteLateness(tick, task->scope, late);
        if (!task->step.any) return resumeWithHanded(tick, id, std::exchange(task->handed, {}));
        if (tick.lateness.ticks > 0)
            tick.guarded([&] { runStep(tick, id, [&](StepView step) { return step.catchUp(tick); }); });
        return;
    }
    const i64 left = task->began + toTicks(task->period * static_cast<double>(++task->rounds + 1)) -
                     tick.play.tasks.clockOf(task->scope);
    const bool isHurried = tick.play.tasks.rateOf(task->scope) > 1;
    const bool isDueAgain = task->period > 0 && (isHurried ? left <= 0 : left == 0 && task->period < toSeconds(1.0));
    sleepFor(tick, id, isDueAgain ? 0 : std::max<i64>(1, left), task->period <= 0);
    noteLateness(tick, task->scope, late);
    startFunction(tick, task->timer, {}, task->scope);
}

Id<Task> spawnAction(Tick& tick, Ref action, Rest arguments) {
    const Id<Task> parked = isSuspendedCoroutine(tick, action) ? unparkTask(tick, action) : Id<Task>();
    if (!parked) return startTask(tick, taskFor(tick, action), valuesOf(arguments));
    resumeTask(tick, parked, valuesOf(arguments));
    return parked;
}

Id<Task> spawnForeground(Tick& tick, Ref action, Rest arguments) {
    Task task = taskFor(tick, action);
    task.foreground = true;
    return startTask(tick, std::move(task), valuesOf(arguments));
}

Id<Task> startLater(Tick& tick, i64 ticks, Value action, std::span<const Value> arguments) {
    const bool isCoroutine = isSuspendedCoroutine(tick, action);
    Id<Task> id = isCoroutine ? unparkTask(tick, action) : Id<Task>();
    if (!id) id = addTask(tick, taskFor(tick, isCoroutine ? action : Value(fromScript<Hook>(tick, action))));
    if (Task* task = tick.play.tasks.pool.find(id); task && !arguments.empty())
        task->handed = tick.memory.list(arguments);
    sleepFor(tick, id, ticks);
    return id;
}

Id<Task> delayAction(Tick& tick, double seconds, Ref action, Rest arguments) {
    return startLater(tick, toTicks(seconds), action, valuesOf(arguments));
}

Id<Task> deferAction(Tick& tick, Ref action, Rest arguments) {
    return startLater(tick, 0, action, valuesOf(arguments));
}

void waitAndTell(Tick& tick, std::optional<double> seconds) {
    waitFor(tick, seconds);
    const double taken = seconds.value_or(0) > 0 ? toSeconds(toTicks(*seconds)) : deltaIn(tick.play.tasks, tick.scope);
    if (Task* task = tick.play.tasks.pool.find(tick.task)) task->handed = Value::number(taken);
}

Id<Task> repeatFunction(Tick& tick, double seconds, Hook function) {
    const Id<Task> id = addTask(tick, {.timer = function, .period = maths::max(seconds, 0)});
    sleepFor(tick, id, toTicks(seconds));
    return id;
}

void cancelTask(Tick& tick, std::optional<Ref> task) {
    if (task && Value(*task).is(luawe::Tag::Thread)) return cancelCoroutine(tick, *task);
    if (task) endTask(tick, fromScript<Id<Task>>(tick, *task));
}

bool isTaskDone(Tick& tick, Id<Task> id) { return livingTask(tick, id) == nullptr; }
Id<Task> currentTask(Tick& tick) { return tick.task; }
Id<Scope> currentScope(Tick& tick) { return tick.scope; }

} // namespace

Within::Within(Tick& tick, Id<Scope> scope, Id<Task> task)
    : tick_(tick), scope_(std::exchange(tick.scope, scope)), task_(std::exchange(tick.task, task)) {}

Within::~Within() {
    tick_.scope = scope_;
    tick_.task = task_;
}

Task taskFor(Tick& tick, Value action) {
    if (action.isFunction()) return {.thread = tick.memory.thread(action)};
    if (isSuspendedCoroutine(tick, action)) return {.thread = action, .borrows = true};
    return {.step = fromScript<Step>(tick, action)};
}

Id<Task> startTask(Tick& tick, Task task, std::span<const Value> arguments) {
    const bool isStep = task.thread.isNil();
    const Id<Task> id = addTask(tick, std::move(task));
    if (isStep) {
        makeRoom(tick.play.tasks.stepping, tick.play.tasks.stepping.size() + 1);
        tick.play.tasks.stepping.push_back({id});
        runStep(tick, id, [&](StepView step) { return step.start(tick); });
        if (tick.lateness.ticks > 0) sleepFor(tick, id, 0);
    } else {
        resumeTask(tick, id, arguments);
    }
    return id;
}

Id<Task> startFunction(Tick& tick, Value function, std::span<const Value> arguments, Id<Scope> scope) {
    return startTask(tick, {.thread = tick.memory.thread(function), .scope = scope}, arguments);
}

Id<Task> startStep(Tick& tick, Step step) { return startTask(tick, {.step = std::move(step)}); }

void resumeTask(Tick& tick, Id<Task> id, std::span<const Value> results) {
    const Task* task = livingTask(tick, id);
    if (!task) return;
    const Value thread = task->thread;
    if (!thread.is(luawe::Tag::Thread)) return endTask(tick, id);
    try {
        const Within within(tick, task->scope, id);
        if (std::optional<Diagnostic> failure = tick.vm.resume(thread, results)) tick.fail(std::move(*failure));
    } catch (...) {
        endTask(tick, id);
        throw;
    }
    const luawe::Thread::Status status = tick.memory.object<luawe::Thread>(thread).status;
    if (status == luawe::Thread::Status::Dead) endTask(tick, id);
    if (status == luawe::Thread::Status::Yielded) parkTask(tick, id);
    if (!tick.play.tasks.pool.find(id)) tick.vm.abandon(thread);
}

void endTask(Tick& tick, Id<Task> id) {
    Task* found = tick.play.tasks.pool.find(id);
    if (!found) return;
    Task task = std::move(*found);
    tick.play.tasks.pool.remove(id);
    if (task.foreground) releaseState(tick);
    if (Value(task.thread).is(luawe::Tag::Thread)) {
        tick.vm.abandon(task.thread);
        if (unparkTask(tick, task.thread)) cancelCoroutine(tick, task.thread);
    }
    for (const Id<Task> waiter : task.waiters) sleepFor(tick, waiter, 0);
    if (task.step.any) {
        task.step.view().cancel(tick);
        tick.retiredSteps.push_back(std::move(task.step.any));
    }
}

bool finishStep(Tick& tick, Id<Task> id) {
    runStep(tick, id, [&](StepView step) { return step.finish(tick); });
    return !tick.play.tasks.pool.find(id);
}

Id<Task> suspend(Tick& tick) {
    tick.vm.checkCanWait();
    tick.suspending = true;
    return tick.task;
}

void sleepFor(Tick& tick, Id<Task> id, i64 ticks, bool awaitsTick) {
    Tasks& tasks = tick.play.tasks;
    const Task* task = tasks.pool.find(id);
    Scope* scope = task ? tasks.scopes.find(task->scope) : nullptr;
    if (!scope) return;
    if (tick.watcher && ticks > 0) tick.watcher->taskSleeps(id);
    // Cancelled tasks leave their places behind.
    if (scope->sleepers.size() > 2 * tasks.pool.size() + 64) {
        for (const Sleeper& sleeper : std::exchange(scope->sleepers, {})) {
            if (tasks.pool.find(sleeper.task)) scope->addSleeper(sleeper);
        }
    }
    const i64 from = awaitsTick ? scope->clock : startingTimeIn(tick, task->scope);
    scope->addSleeper({from + ticks, ++tasks.serial, id, awaitsTick && scope->rate != 1});
}

void noteLateness(Tick& tick, Id<Scope> scope, i64 ticks) {
    const Tasks& tasks = tick.play.tasks;
    if (const double rate = tasks.rateOf(scope); rate > 1)
        tick.lateness = {std::max<i64>(0, std::min<i64>(ticks, tasks.ticksPassedIn(scope) - 1)), rate};
}

i64 startingTimeIn(const Tick& tick, Id<Scope> scope) {
    const Tasks& tasks = tick.play.tasks;
    const auto [ticks, rate] = tick.lateness;
    return tasks.clockOf(scope) - (ticks > 0 && tasks.rateOf(scope) == rate ? ticks : 0);
}

void waitFor(Tick& tick, std::optional<double> seconds) {
    sleepFor(tick, suspend(tick), toTicks(seconds.value_or(0)), seconds.value_or(0) <= 0);
}

void waitForTask(Tick& tick, Id<Task> id) {
    if (id == tick.task) raise("a task cannot wait for itself");
    if (tick.watcher) tick.watcher->taskAwaited(id);
    if (Task* task = livingTask(tick, id)) task->waiters.push_back(suspend(tick));
}

void advanceSteps(Tick& tick) {
    Tasks& tasks = tick.play.tasks;
    settleClaims(tick);
    const size_t count = tasks.stepping.size();
    size_t ended = 0;
    for (size_t i = 0; !tick.vm.isOutOfWork() && (i = advanceFastTweens(tick, i, count)) < count; ++i) {
        const Id<Task> id = tasks.stepping[i].task;
        const bool isHeld = std::ranges::find(tick.pace.held, id) != tick.pace.held.end();
        if (const Task* task = tasks.pool.find(id); task && !isHeld && !tasks.isStopped(task->scope))
            tick.guarded([&] { runStep(tick, id, [&](StepView step) { return step.advance(tick); }); });
        const Task* task = tasks.pool.find(id);
        tasks.stepping[i].fast = task ? FastTween::of(tick, *task) : FastTween();
        ended += task ? 0 : 1;
    }
    if (ended > count / 16)
        std::erase_if(tasks.stepping, [&](const Stepping& each) { return !tasks.pool.find(each.task); });
}

void wakeSleepers(Tick& tick) {
    Pool<Scope>& scopes = tick.play.tasks.scopes;
    endFinishedParked(tick);
    // A task that ends makes its waiters due at once, and their scope may have had its turn.
    for (bool woke = true; std::exchange(woke, false);) {
        tick.vm.count(scopes.slots() / 2);
        for (u32 i = 0; i < scopes.slots(); ++i) {
            while (!tick.vm.isOutOfWork() && !scopes[i].stopped && !scopes[i].sleepers.empty() &&
                   scopes[i].sleepers[0].due <= scopes[i].clock) {
                const Tick::PinScope pins(tick);
                wake(tick, scopes[i].takeFirstSleeper());
                woke = true;
            }
        }
    }
}

const Type& Task::describe() {
    static const Type type = record<Task>("Task",
        "Something that goes on over time: a function, a tween, an animation, a timer or a step.",
        {
            computed<&isTaskDone>("done", "Whether it has ended, in any way."),
            internal("thread", &Task::thread, Unmerged),
            internal("handed", &Task::handed, Unmerged),
            internal("borrows", &Task::borrows, Unmerged),
            internal("step", &Task::step, Unmerged),
            internal("timer", &Task::timer),
            internal("period", &Task::period),
            internal("began", &Task::began, Cosmetic | Instant),
            internal("rounds", &Task::rounds, Cosmetic | Unmerged),
            internal("scope", &Task::scope, Unmerged),
            internal("owner", &Task::owner),
            internal("waiters", &Task::waiters, Unmerged),
            internal("foreground", &Task::foreground, Unmerged),
            internal("lasting", &Task::lasting, Unmerged),
            internal("copies", &Task::copies, Unmerged),
        },
        {
            function<&waitForTask>("wait", "", "Stops the running task until this one has ended.").waiting(),
            function<&endTask>("cancel", "", "Ends it where it is."),
            function<&finishTask>("finish", "",
                "Takes it to its end at once, through its waits. False if it comes to one that cannot be hurried, such "
                "as for an event."),
        },
        {.locate = [](void* context, RawId id) -> void* { return Tick::from(context).play.tasks.pool.find(id); }});
    return type;
}

const Type& Tasks::describe() {
    static const Type type = record<Tasks>("task", "Starts tasks and timers.",
        {
            computed<&currentTask>("current", "The running task."),
            computed<&currentScope>("scope", "The running task's scope."),
            computed<&isQueueBusy>("busy", "Whether a queued action is running or waiting."),
            internal("queued", &Tasks::queue),
            internal("running", &Tasks::running),
            internal("skipping", &Tasks::skipping, Cosmetic),
            internal("hurrying", &Tasks::hurrying, Unmerged),
            internal("holding", &Tasks::holding),
            internal("pool", &Tasks::pool),
            internal("scopes", &Tasks::scopes),
            internal("stepping", &Tasks::stepping, Cosmetic),
            internal("claims", &Tasks::claims, Cosmetic),
            internal("serial", &Tasks::serial, Cosmetic),
            internal("parked", &Tasks::parked, Cosmetic | Unmerged),
        },
        {
            function<&spawnAction>("spawn", "action, arguments",
                "Starts a function, a coroutine or a step as a task. It runs at once, to its first wait."),
            function<&deferAction>("defer", "action, arguments",
                "The same for a function or a coroutine, once the tasks that are due have had their turns."),
            function<&waitAndTell>("wait", "seconds", "Like `wait`, and gives the seconds that it took.").waiting(),
            function<&spawnForeground>("foreground", "action, arguments",
                "The same for a cutscene: until it ends, a save's named part stays as it was at its start."),
            function<&enqueue>("queue", "action",
                "Runs it in the foreground, once those that were queued before it are over. A stage that hides the "
                "world has a queue of its own."),
            function<&skipQueue>("skip", "", "Finishes the queued actions as fast as they can go."),
            function<&cancelTask>("cancel", "task", "Ends a task or a coroutine, if one is given."),
            function<&delayAction>(
                "delay", "seconds, action, arguments", "Calls a function, or resumes a coroutine, later, as a task."),
            function<&repeatFunction>("every", "seconds, action",
                "Calls a function again and again, each time as a task, until the timer is cancelled. It may do so "
                "several times in a tick, and with 0 does so once in each."),
        },
        {.locate = locateInPlay<&Play::tasks>});
    return type;
}

} // namespace clew
