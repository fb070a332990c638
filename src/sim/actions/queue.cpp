// The action queue, and hurrying what is in it.
#include "sim/tick.h"

namespace clew {
namespace {

constexpr size_t queueLimit = 10'000;

/// True if it was asleep.
bool takeFromSleepers(Scope& scope, Id<Task> id) {
    if (std::ranges::find(scope.sleepers, id, &Sleeper::task) == scope.sleepers.end()) return false;
    for (const Sleeper& sleeper : std::exchange(scope.sleepers, {})) {
        if (sleeper.task != id) scope.addSleeper(sleeper);
    }
    return true;
}

/// False if it is waiting for something that cannot be hurried.
bool finishWait(Tick& tick, Id<Task> id, const Task& task) {
    Tasks& tasks = tick.play.tasks;
    if (!task.timer.isNil() || tasks.isStopped(task.scope)) return false;
    if (task.thread.isNil()) return finishStep(tick, id);
    Scope& scope = *tasks.scopes.find(task.scope);
    tick.vm.spend(scope.sleepers.size() + tasks.pool.slots());
    if (takeFromSleepers(scope, id)) {
        resumeTask(tick, id);
        return true;
    }

    Id<Task> awaited;
    tasks.pool.forEach([&](Id<Task> each, const Task& other) {
        if (std::ranges::find(other.waiters, id) != other.waiters.end()) awaited = each;
    });
    return awaited && finishTask(tick, awaited);
}

/// What a stage has queued and not begun is the world's once that shows.
void advanceStageQueue(Tick& tick) {
    Stages& stages = tick.play.stages;
    const Tasks& tasks = tick.play.tasks;
    if (!stages.hidesWorld && stages.next.empty()) {
        for (Step& step : std::exchange(stages.queue, {})) tick.guarded([&] { enqueue(tick, std::move(step)); });
    }
    const auto mayBegin = [&] {
        return stages.hidesWorld && !stages.open.empty() && stages.next.empty() && !tasks.pool.find(stages.running) &&
               !tasks.isStopped(stages.open[0].scope) && !tick.vm.isOutOfWork();
    };
    while (!stages.queue.empty() && mayBegin()) {
        Task next{.step = std::move(stages.queue.front()), .scope = stages.open[0].scope, .foreground = true};
        stages.queue.erase(stages.queue.begin());
        tick.guarded([&] { stages.running = startTask(tick, std::move(next)); });
    }
}

} // namespace

bool finishTask(Tick& tick, Id<Task> id) {
    // A script that loops on wait() until something else happens must let that something have its tick.
    constexpr int roundLimit = 100;
    std::vector<Id<Task>>& finishing = tick.finishing;
    if (id == tick.task || finishing.size() == 64 || std::ranges::find(finishing, id) != finishing.end())
        return !tick.play.tasks.pool.find(id);
    const size_t depth = finishing.size();
    finishing.push_back(id);
    try {
        tick.guarded([&] {
            for (int round = 0; round < roundLimit; ++round) {
                const Task* task = tick.play.tasks.pool.find(id);
                if (!task || !finishWait(tick, id, *task)) break;
            }
        });
    } catch (...) {
        finishing.resize(depth);
        throw;
    }
    finishing.resize(depth);
    return !tick.play.tasks.pool.find(id);
}

bool passWait(Tick& tick, Id<Task> id) {
    const Task* task = tick.play.tasks.pool.find(id);
    return task && finishWait(tick, id, *task);
}

void enqueue(Tick& tick, Step step) {
    Stages& stages = tick.play.stages;
    const bool isStages = stages.hidesWorld && !stages.hides(tick.play.tasks, tick.scope);
    std::vector<Step>& queue = isStages ? stages.queue : tick.play.tasks.queue;
    if (queue.size() == queueLimit) raise("{} actions are queued, which is the limit", queueLimit);
    if (!step.any) return;
    if (!isStages && !std::exchange(tick.play.tasks.holding, true)) holdState(tick);
    queue.push_back(std::move(step));
}

bool isQueueBusy(Tick& tick) {
    const Stages& stages = tick.play.stages;
    const Tasks& tasks = tick.play.tasks;
    return stages.hidesWorld ? !stages.queue.empty() || tasks.pool.find(stages.running) : tasks.isBusy();
}

void skipQueue(Tick& tick) {
    if (tick.play.stages.hidesWorld)
        finishTask(tick, tick.play.stages.running);
    else
        tick.play.tasks.skipping = tick.play.tasks.isBusy();
}

void advanceQueue(Tick& tick) {
    advanceStageQueue(tick);
    Tasks& tasks = tick.play.tasks;
    while (!tasks.isStopped(rootScope) && !tick.vm.isOutOfWork()) {
        if (tasks.skipping ? !finishTask(tick, tasks.running) : tasks.pool.find(tasks.running) != nullptr) return;
        tasks.running = {};
        if (tasks.queue.empty()) break;
        Step next = std::move(tasks.queue.front());
        tasks.queue.erase(tasks.queue.begin());
        tasks.starting = true;
        tick.guarded([&] {
            tasks.running = startTask(tick, {.step = std::move(next), .scope = rootScope, .foreground = true});
        });
        tasks.starting = false;
    }
    tasks.skipping &= tasks.isBusy();
    if (!tasks.isBusy() && std::exchange(tasks.holding, false)) releaseState(tick);
}

} // namespace clew
