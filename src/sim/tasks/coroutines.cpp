// Where coroutines meet tasks. A task may run a script's coroutine, and a task's own thread may yield until a script
// resumes it, as libraries of signals and promises expect.

#include "sim/tasks/task.h"
#include "sim/tick.h"

namespace clew {
namespace {

using ThreadStatus = luawe::Thread::Status;

ThreadStatus& statusOfThread(Tick& tick, Value thread) { return tick.memory.object<luawe::Thread>(thread).status; }

} // namespace

bool Tick::letsTaskYield() {
    const Task* running = play.tasks.pool.find(task);
    return running && (running->borrows || game.namesThreads);
}

bool isSuspendedCoroutine(Tick& tick, Value action) {
    if (!action.is(luawe::Tag::Thread)) return false;
    if (const ThreadStatus status = statusOfThread(tick, action); status > ThreadStatus::Yielded)
        raise("cannot resume {} coroutine", status == ThreadStatus::Dead ? "dead" : "non-suspended");
    return true;
}

void parkTask(Tick& tick, Id<Task> id) {
    Tasks& tasks = tick.play.tasks;
    const Task* task = tasks.pool.find(id);
    if (!task) return;
    if (task->borrows) return endTask(tick, id);
    if (!Value(tasks.parked).is(luawe::Tag::Table)) tasks.parked = tick.memory.table();
    tick.memory.set(tasks.parked, task->thread, tick.handleOf(id));
}

Id<Task> unparkTask(Tick& tick, Value thread) {
    const Value parked = tick.play.tasks.parked;
    const Value handle = parked.is(luawe::Tag::Table) ? tick.memory.get(parked, thread) : Value();
    if (!handle.isHandle()) return {};
    tick.memory.set(parked, thread, Value());
    return {idOf(handle)};
}

void endFinishedParked(Tick& tick) {
    const Value parked = tick.play.tasks.parked;
    if (!parked.is(luawe::Tag::Table)) return;
    bool isEmpty = true;
    tick.memory.forEach(parked, [&](Value thread, Value) {
        tick.vm.count(1);
        if (thread.is(luawe::Tag::Thread) && statusOfThread(tick, thread) == ThreadStatus::Dead)
            endTask(tick, unparkTask(tick, thread));
        else
            isEmpty = false;
    });
    if (isEmpty) tick.play.tasks.parked = {};
}

void cancelCoroutine(Tick& tick, Value thread) {
    Id<Task> owner;
    tick.vm.spend(tick.play.tasks.pool.slots() / 4);
    tick.play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        if (Value(task.thread) == thread) owner = id;
    });
    endTask(tick, owner);
    if (statusOfThread(tick, thread) <= ThreadStatus::Yielded)
        tick.memory.object<luawe::Thread>(thread) = {.status = ThreadStatus::Dead};
}

} // namespace clew
