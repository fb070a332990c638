#pragma once // Public.

#include "sim/basics.h"

namespace clew {

/// Something that happens, and who is listening for it.
struct Event {
    struct Listener {
        u64 serial = 0;
        Hook handler;    ///< Each call is a task of its own, in `scope`.
        Id<Task> waiter; ///< Or else a task to resume.
        Id<Scope> scope;
        bool once = false;
        static const Type& describe();
    };
    std::vector<Listener> listeners; ///< By serial.

    static const Type& describe();
};

struct Connection {
    Ref event;
    u64 serial = 0;
    static const Type& describe();
};

/// The slot's Event, which is made if need be.
Value eventIn(Tick& tick, EventSlot& slot);
/// Stops the running task as the described function that calls this returns.
void waitForEvent(Tick& tick, Ref event);
Connection connect(Tick& tick, Ref event, Hook handler);

/// Runs the listeners now, in the order in which they began to listen. Those that begin meanwhile are left out.
void fire(Tick& tick, Value handle, std::span<const Value> arguments);
inline void fire(Tick& tick, Value event, std::initializer_list<Value> arguments = {}) {
    if (!event.isNil()) fire(tick, event, std::span(arguments));
}

/// Fires time.ticked, with each listener's own `delta`.
void announceTick(Tick& tick);

/// For an event that can never happen again: ends the tasks that are waiting for it.
void abandon(Tick& tick, Value handle);

} // namespace clew
