#pragma once

// Between script values and described C++ objects. What these give is pinned; see tick.h. Reading a value runs no
// script, but a Condition that is given to a script is tested.

#include "luawe/heap/heap.h"
#include "sim/basics.h"

namespace clew {

Value toScript(Tick& tick, const Type& type, const void* object);
template <class T> Value toScript(Tick& tick, const T& object) { return toScript(tick, typeOf<T>(), &object); }

/// Refuses a value that does not fit. A record takes a table of its fields, or else a value for its first
/// field alone; the fields that are not given stay as they are. A definition also takes an id.
void fromScript(Tick& tick, const Type& type, void* object, Value value);
template <class T> T fromScript(Tick& tick, Value value) {
    T object{};
    fromScript(tick, typeOf<T>(), &object, value);
    return object;
}

/// The same for a field's storage, within its range.
void fieldFromScript(Tick& tick, const Field& field, void* at, Value value);

/// Runs `attempt`, and puts `context()` before the reason if it is refused.
template <class Context, class Attempt> void explained(const Context& context, const Attempt& attempt) {
    try {
        attempt();
    } catch (const luawe::Exhausted&) {
        throw;
    } catch (const Error& error) {
        raise("{}: {}", context(), error.what());
    }
}

} // namespace clew
