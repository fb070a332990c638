#include "solver/playing/doubts.h"

#include "sim/actions/tween.h"
#include "sim/solving/steering.h"
#include "sim/tasks/event.h"
#include "ui/interface.h"
#include "ui/widget.h"
#include "ui/widgets/kinds.h"

namespace clew::solver {
namespace {

using luawe::Tag;

u32 entryOf(Tick& tick, Value function) {
    return function.is(Tag::Closure) ? tick.memory.object<luawe::Closure>(function).entry : 0;
}

void doubtListeners(Tick& tick, Tracer& tracer, Value handle, std::string_view what) {
    const Event* event = tick.play.objects.get<Event>(handle);
    for (const Event::Listener& each : event ? event->listeners : std::vector<Event::Listener>()) {
        const Task* waiter = tick.play.tasks.pool.find(each.waiter);
        const u32 site = waiter ? siteOfTask(tick, *waiter) : entryOf(tick, each.handler);
        const bool isThere = each.waiter ? waiter && !tracer.standingOf(each.waiter).isHidden
                                         : tick.play.tasks.scopes.find(each.scope) != nullptr;
        if (isThere && isGamesOwn(tick.vm.program, site) && (waiter || !tracer.isQuiet(each.handler)))
            tracer.doubtAt(site, what);
    }
}

void doubtEvents(Tick& tick, Tracer& tracer, const Type& type, const void* object, std::string_view what) {
    for (const Field& field : type.fields) {
        if (field.saved() && &field.type() == &EventSlot::describe())
            doubtListeners(tick, tracer, *static_cast<const EventSlot*>(field.in(object)), what);
    }
}

void doubtWidgets(Tick& tick, Tracer& tracer) {
    constexpr std::string_view what = "what the player does with this widget; a minigame can declare its outcomes";
    for (const Ref each : tick.play.kit<ui::Interface>().shown) {
        const ui::Found widget = ui::findWidget(tick.play, each);
        const Any* whole = widget ? &tick.play.objects.find(each)->value : nullptr;
        if (!widget || whole->type() == &ui::messageBoxType()) continue;
        doubtEvents(tick, tracer, *whole->type(), whole->data(), what);
        if (solvableKitOf(tick.game)->standsFor(*whole->type())) continue;
        if (widget->modal || whole->type() == &ui::menuType() || whole->type() == &ui::customType())
            tracer.doubtAt(widget->site, what);
    }
}

} // namespace

u32 siteOfTask(Tick& tick, const Task& task) {
    if (!Value(task.thread).is(Tag::Thread)) return entryOf(tick, task.timer);
    const auto& thread = tick.memory.object<luawe::Thread>(task.thread);
    const Value* slots = tick.memory.heap.at<Value>(thread.block);
    u32 site = thread.slots > 0 ? entryOf(tick, slots[0]) : 0;
    for (const luawe::SavedFrame frame :
        std::span(reinterpret_cast<const luawe::SavedFrame*>(slots + thread.slots), thread.frames)) {
        if (frame.pc > luawe::stubsEnd && isGamesOwn(tick.vm.program, frame.pc - 1)) site = frame.pc - 1;
    }
    return site;
}

void doubtOtherMeans(Tick& tick, Tracer& tracer) {
    const Play& play = tick.play;
    doubtEvents(tick, tracer, InputApi::describe(), &play.input, "a script that listens to the player's own input");
    doubtListeners(tick, tracer, play.achievements.earned, "what depends on the player's profile");
    doubtWidgets(tick, tracer);
    play.tasks.scopes.forEach([&](Id<Scope>, const Scope& scope) {
        if (scope.timeScale != 1) tracer.doubtAt(tracer.trace.lastChange, "time that goes faster or slower");
    });
    play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        doubtListeners(tick, tracer, thing.touched, "things that touch each other");
        doubtListeners(tick, tracer, thing.untouched, "things that touch each other");
        if (tracer.isHeard(thing.destroyed)) tracer.inspects(aspects::things);
        const bool changes = thing.vx != 0 || thing.vy != 0 || thing.spin != 0 || thing.ticksLeft > 0;
        if (changes && tracer.keeps(aspects::things))
            tracer.doubtAt(
                tracer.trace.lastChange, "things that move by themselves, in a game whose scripts look at things");
    });
    play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
        const Standing standing = tracer.standingOf(id);
        if (standing.isHidden || standing.isForeground) return;
        if (task.step.any.as<TweenStep>())
            tracer.doubtAt(tracer.trace.lastChange, "a tween in the background, of something that a script looks at");
        if (play.tasks.isStopped(task.scope) && !play.stages.hides(play.tasks, task.scope))
            tracer.doubtAt(siteOfTask(tick, task), "a task whose scope is paused");
    });
}

} // namespace clew::solver
