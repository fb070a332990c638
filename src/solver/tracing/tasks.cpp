// Which tasks a Tracer follows.

#include "core/memory/temporarily.h"
#include "sim/tasks/event.h"
#include "solver/tracing/tracer.h"

namespace clew::solver {
namespace {

void findTasks(const Tasks& tasks, const Type& type, const void* object, std::vector<Id<Task>>& found) {
    if (&type == &typeOf<Id<Task>>()) {
        if (const auto id = *static_cast<const Id<Task>*>(object); tasks.pool.find(id)) found.push_back(id);
    } else if (type.form == Form::Any) {
        if (const Any& any = *static_cast<const Any*>(object)) findTasks(tasks, *any.type(), any.data(), found);
    } else if (type.form == Form::List && !type.list.shared) {
        for (size_t i = 0; i < type.list.size(object); ++i)
            findTasks(tasks, type.element(), type.elementOf(object, i), found);
    }
    for (const Field& field : type.fields) {
        if (field.saved()) findTasks(tasks, field.type(), field.in(object), found);
    }
}

} // namespace

std::vector<Id<Task>> tasksInside(const Tasks& tasks, const Step& step) {
    std::vector<Id<Task>> found;
    findTasks(tasks, Step::describe(), &step, found);
    return found;
}

Standing Tracer::standingOf(Id<Task> id) const {
    const auto found = standings_.find(keyOfTask(id));
    return found == standings_.end() ? Standing() : found->second;
}

bool Tracer::isMuted() const {
    if (blindness > 0) return true;
    const Standing standing = standingOf(tick_->task);
    return standing.isHidden || (standing.isIdle && !isPaced);
}

Quietness Tracer::judge(Value function) {
    const Temporarily own(isOwnDoing_, true);
    if (!basis_.roots->numberOf(function)) return quietnessOf(*tick_, basis_, function);
    const auto [found, isNew] = judgements_.functions.try_emplace(function.bits);
    if (isNew) found->second = quietnessOf(*tick_, basis_, function);
    return found->second;
}

Quietness Tracer::judge(const Task& task) {
    const Temporarily own(isOwnDoing_, true);
    if (task.thread.isNil() && task.timer.isNil()) return quietnessOf(*tick_, basis_, task.step);
    if (!task.timer.isNil()) {
        Quietness quietness = judge(task.timer);
        quietness.loops = true;
        return quietness;
    }
    const auto& thread = tick_->memory.object<luawe::Thread>(task.thread);
    const Value function = *tick_->memory.heap.at<Value>(thread.block);
    // A native's arguments are not known yet, and its caller has answered for them.
    if (function.is(luawe::Tag::Native) && isMuted()) return {};
    return thread.slots == 0 ? Quietness{false} : judge(function);
}

void Tracer::rely(const Quietness& quietness) {
    trace.lessons.silenced.insert(quietness.silenced.begin(), quietness.silenced.end());
    trace.lessons.presumed.insert(quietness.presumed.begin(), quietness.presumed.end());
    trace.lessons.skipped.add(quietness.skipped);
}

bool Tracer::isQuiet(Value function) {
    const Quietness quietness = judge(function);
    if (quietness.isQuiet) rely(quietness);
    return quietness.isQuiet;
}

bool Tracer::isQuiet(const Step& step) {
    const Temporarily own(isOwnDoing_, true);
    const Quietness quietness = quietnessOf(*tick_, basis_, step);
    if (quietness.isIdle()) rely(quietness);
    return quietness.isIdle();
}

void Tracer::passesOver(const Step& step) {
    if (!basis_.roots || isMuted()) return;
    const Temporarily own(isOwnDoing_, true);
    trace.lessons.skipped.add(writesOf(*tick_, basis_, step));
}

bool Tracer::isHeard(Value event) {
    const Event* found = tick_->play.objects.get<Event>(event);
    const Tasks& tasks = tick_->play.tasks;
    return found && std::ranges::any_of(found->listeners, [&](const Event::Listener& each) {
        return each.waiter ? tasks.pool.find(each.waiter) && !standingOf(each.waiter).isHidden
                           : tasks.scopes.find(each.scope) && !isQuiet(each.handler);
    });
}

void Tracer::taskAdded(Id<Task> id) {
    const bool isCalled = std::exchange(isStepCalling_, false);
    if (!basis_.roots) return;
    const Task& task = *tick_->play.tasks.pool.find(id);
    const Task* parent = tick_->play.tasks.pool.find(tick_->task);
    const Standing outer = standingOf(tick_->task);
    const bool isInStep = isCalled || (task.step.any && parent && parent->step.any && parent->scope == task.scope);
    const bool mayBeAsked = parent && !parent->step.any && keeps(aspects::tasks);
    // A step that hidden code starts was judged with that code.
    const Quietness quietness = outer.isHidden && task.step.any && !parent->step.any ? Quietness() : judge(task);

    Standing standing{.isForeground = task.foreground || (isInStep && outer.isForeground), .isNew = true};
    standing.isIdle = quietness.isIdle() || (isMuted() && quietness.isQuiet);
    standing.isHidden = quietness.isQuiet && (outer.isHidden || (!task.foreground && !isInStep && !mayBeAsked));
    if (standing.isHidden || standing.isIdle) rely(quietness);
    if (blindness > 0 && !quietness.isQuiet)
        doubtAt(site_, "a task that is started by what is only for show");
    else if (isMuted() && !quietness.isQuiet && !outer.isHidden)
        trace.lessons.kept.emplace(aspects::everything);
    else if (!quietness.isQuiet)
        inspect(showing_, site_);
    standings_[keyOfTask(id)] = standing;
}

void Tracer::taskSleeps(Id<Task> id) {
    const Standing standing = standingOf(id);
    sawTimer |= !standing.isHidden && !standing.isForeground;
}

void Tracer::taskAwaited(Id<Task> id) {
    const Standing waiter = standingOf(tick_->task);
    const auto found = standings_.find(keyOfTask(id));
    if (waiter.isHidden || found == standings_.end()) return;
    Standing& standing = found->second;
    if (standing.isHidden && (!standing.isNew || !standing.isIdle)) trace.lessons.kept.emplace(aspects::tasks);
    standing.isHidden = false;
    standing.isForeground |= waiter.isForeground;
}

void Tracer::emptyTasksOfTokens() {
    for (const Value each : stopped_) {
        const auto& thread = tick_->memory.object<luawe::Thread>(each);
        for (Value& slot : std::span(tick_->memory.heap.at<Value>(thread.block), thread.slots)) {
            slot = pin(slot);
            tick_->memory.barrier(slot);
        }
    }
}

void Tracer::judgeTasks() {
    const Tasks& tasks = tick_->play.tasks;
    std::map<u64, Id<Task>> waiters;
    tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        if (!task.waiters.empty()) waiters[keyOfTask(id)] = task.waiters[0];
        for (const Id<Task> inner : tasksInside(tasks, task.step)) waiters[keyOfTask(inner)] = id;
    });
    const std::function<Standing(Id<Task>)> settle = [&](Id<Task> id) {
        const Task* task = tasks.pool.find(id);
        if (const auto [known, isNew] = standings_.try_emplace(keyOfTask(id)); !isNew || !task) return known->second;
        const auto waiter = waiters.find(keyOfTask(id));
        const Standing outer = waiter == waiters.end() ? Standing{!task->foreground && !keeps(aspects::tasks)}
                                                       : settle(waiter->second);
        const Quietness quietness = judge(*task);
        if (outer.isHidden && quietness.isQuiet) rely(quietness);
        return standings_[keyOfTask(id)] = {.isHidden = outer.isHidden && quietness.isQuiet,
                   .isForeground = task->foreground || outer.isForeground,
                   .isNew = true};
    };
    tasks.pool.forEach([&](Id<Task> id, const Task&) { settle(id); });
}

} // namespace clew::solver
