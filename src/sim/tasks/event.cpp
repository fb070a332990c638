#include "sim/tasks/event.h"

#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

using Listener = Event::Listener;

Event& eventOf(Tick& tick, Value handle) {
    auto* event = tick.play.objects.get<Event>(handle);
    if (!event) raise("this needs its event first: call it with a colon, as in event:connect(...)");
    return *event;
}

bool isStale(const Tasks& tasks, const Listener& listener) {
    return listener.waiter ? !tasks.pool.find(listener.waiter)
                           : listener.handler.isNil() || !tasks.scopes.find(listener.scope);
}

Connection listen(Tick& tick, Ref handle, Listener listener) {
    std::vector<Listener>& listeners = eventOf(tick, handle).listeners;
    if (std::has_single_bit(listeners.size()))
        std::erase_if(listeners, [&](const Listener& each) { return isStale(tick.play.tasks, each); });
    listener.serial = ++tick.play.tasks.serial;
    listener.scope = tick.scope;
    listeners.push_back(listener);
    tick.memory.heap.charge(sizeof listener);
    return {handle, listener.serial};
}

/// The first listener whose serial is at least this, or null.
Listener* listenerFrom(Event& event, u64 serial) {
    const auto found = std::partition_point(
        event.listeners.begin(), event.listeners.end(), [&](const Listener& each) { return each.serial < serial; });
    return found == event.listeners.end() ? nullptr : &*found;
}

Listener* listenerOf(Tick& tick, const Connection& connection) {
    Listener* listener = listenerFrom(eventOf(tick, connection.event), connection.serial);
    return listener && listener->serial == connection.serial && !isStale(tick.play.tasks, *listener) ? listener
                                                                                                     : nullptr;
}

Event newEvent() { return {}; }
Connection connectOnce(Tick& tick, Ref event, Hook handler) {
    return listen(tick, event, {.handler = handler, .once = true});
}

void fireFromScript(Tick& tick, Ref event, Rest arguments) {
    eventOf(tick, event);
    fire(tick, event, valuesOf(arguments));
}

bool isConnected(Tick& tick, Connection& connection) { return listenerOf(tick, connection) != nullptr; }

void disconnect(Tick& tick, Connection& connection) {
    if (Listener* listener = listenerOf(tick, connection)) listener->handler = {};
}

/// `argumentsIn(scope)` gives what a listener of that scope is told.
template <class Arguments> void callListeners(Tick& tick, Value handle, Arguments argumentsIn) {
    auto* event = tick.play.objects.get<Event>(handle);
    if (!event || event->listeners.empty()) return;
    const Tick::Keep keptEvent(tick, handle);
    const Tasks& tasks = tick.play.tasks;
    const u64 last = tasks.serial;

    // A handler may change the list, so each listener is found afresh by its serial.
    for (u64 next = 0; !tick.vm.isOutOfWork();) {
        Listener* found = listenerFrom(*event, next);
        if (!found || found->serial > last || found->serial < next) break;
        const Listener listener = *found;
        next = listener.serial + 1;
        tick.vm.spend(1);
        if (isStale(tasks, listener) || tasks.isStopped(listener.scope)) continue;
        if (listener.once) *found = {.serial = listener.serial};
        if (listener.waiter)
            resumeTask(tick, listener.waiter, argumentsIn(listener.scope));
        else
            startFunction(tick, listener.handler, argumentsIn(listener.scope), listener.scope);
    }
    std::erase_if(event->listeners, [&](const Listener& each) { return isStale(tasks, each); });
}

} // namespace

Value eventIn(Tick& tick, EventSlot& slot) {
    if (slot.isNil()) slot = {tick.addObject(Any(Event::describe()))};
    return slot;
}

void waitForEvent(Tick& tick, Ref event) {
    eventOf(tick, event);
    listen(tick, event, {.waiter = suspend(tick), .once = true});
}

Connection connect(Tick& tick, Ref event, Hook handler) { return listen(tick, event, {.handler = handler}); }

void fire(Tick& tick, Value handle, std::span<const Value> arguments) {
    const Tick::Keep kept(tick, arguments);
    callListeners(tick, handle, [&](Id<Scope>) { return arguments; });
}

void announceTick(Tick& tick) {
    Value delta;
    callListeners(tick, tick.play.time.ticked, [&](Id<Scope> scope) {
        delta = Value::number(deltaIn(tick.play.tasks, scope));
        return std::span<const Value>(&delta, 1);
    });
}

void abandon(Tick& tick, Value handle) {
    if (auto* event = tick.play.objects.get<Event>(handle)) {
        for (const Listener& listener : std::exchange(event->listeners, {})) endTask(tick, listener.waiter);
    }
}

const Type& Listener::describe() {
    static const Type type = record<Listener>("Listener", "",
        {internal("serial", &Listener::serial, Cosmetic | Serial), internal("handler", &Listener::handler),
            internal("waiter", &Listener::waiter), internal("scope", &Listener::scope),
            internal("once", &Listener::once)});
    return type;
}

const Type& Event::describe() {
    static const Type type = record<Event>("Event",
        "Something that happens. Each call of a handler is a task of its own.",
        {internal("listeners", &Event::listeners)},
        {
            function<&newEvent>("new", "", "An event of the game's own."),
            function<&connect>(
                "connect", "handler", "Calls the function every time, until it is disconnected or its scope closes."),
            function<&connectOnce>("once", "handler", "Calls the function the next time only."),
            function<&waitForEvent>(
                "wait", "", "Stops the running task until the next time, and returns the event's values.")
                .waiting(),
            function<&fireFromScript>("fire", "values", "Makes it happen now."),
        },
        {.passing = Passing::Object});
    return type;
}

const Type& Connection::describe() {
    static const Type type = record<Connection>("Connection", "A function that is connected to an event.",
        {computed<&isConnected>("connected", "Whether it still is."), internal("event", &Connection::event),
            internal("serial", &Connection::serial, Cosmetic | Serial)},
        {function<&disconnect>("disconnect", "", "Stops the calls.")}, {.passing = Passing::Object});
    return type;
}

} // namespace clew
