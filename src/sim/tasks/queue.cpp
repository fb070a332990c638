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
bool hurryOnce(Tick& tick, Id<Task> id, const Task& task) {
    Tasks& tasks = tick.play.tasks;
    if (!task.timer.isNil() || tasks.isStopped(task.scope)) return false;
    if (task.thread.isNil()) return finishStep(tick, id);
    Scope& scope = *tasks.scopes.find(task.scope);
    tick.vm.spend(scope.sleepers.size() + tasks.pool.slots());
    if (takeFromSleepers(scope, id)) return resumeTask(tick, id), true;

    Id<Task> awaited;
    tasks.pool.forEach([&](Id<Task> each, const Task& other) {
        if (std::ranges::find(other.waiters, id) != other.waiters.end()) awaited = each;
    });
    return awaited && hurryTask(tick, awaited);
}

} // namespace

bool hurryTask(Tick& tick, Id<Task> id) {
    // A script that loops on wait() until something else happens must let that something have its tick.
    constexpr int roundLimit = 100;
    std::vector<Id<Task>>& hurried = tick.hurried;
    if (id == tick.task || hurried.size() == 64 || std::ranges::find(hurried, id) != hurried.end())
        return !tick.play.tasks.pool.find(id);
    const size_t depth = hurried.size();
    hurried.push_back(id);
    tick.guarded([&] {
        for (int round = 0; round < roundLimit; ++round) {
            const Task* task = tick.play.tasks.pool.find(id);
            if (!task || !hurryOnce(tick, id, *task)) break;
        }
    });
    hurried.resize(depth);
    return !tick.play.tasks.pool.find(id);
}

bool passWait(Tick& tick, Id<Task> id) {
    const Task* task = tick.play.tasks.pool.find(id);
    return task && hurryOnce(tick, id, *task);
}

void enqueue(Tick& tick, Step step) {
    std::vector<Step>& queue = tick.play.tasks.queue;
    if (queue.size() == queueLimit) refuse("{} actions are queued, which is the limit", queueLimit);
    if (!step.any) return;
    if (!std::exchange(tick.play.tasks.holding, true)) holdState(tick);
    queue.push_back(std::move(step));
}

void advanceQueue(Tick& tick) {
    Tasks& tasks = tick.play.tasks;
    while (!tasks.isStopped(rootScope) && !tick.vm.isOutOfWork()) {
        if (tasks.skipping ? !hurryTask(tick, tasks.running) : tasks.pool.find(tasks.running) != nullptr) return;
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
