#pragma once

// The steps as scripts call them: each starts one, and waits until it is over.

#include "kits/adventure/definitions/definitions.h"

namespace clew::adventure {

void runNow(Tick& tick, Step step);

template <auto Make> struct Now;
template <class... Arguments, Step (*Make)(Arguments...)> struct Now<Make> {
    static void run(Tick& tick, Arguments... arguments) { runNow(tick, Make(arguments...)); }
};

/// Adds what a script can do with a definition's handle.
void addMethods(Type& type, const Character* /*tag*/);
void addMethods(Type& type, const Item* /*tag*/);
void addMethods(Type& type, const Scene* /*tag*/);
inline void addMethods(Type& /*type*/, const void* /*tag*/) {}

/// The constructors of steps.
const Type& actType();
void sayAsPlayer(Tick& tick, const Text& text);
/// Lets scripts write handles, outlines and actions in their own ways.
void declareConverters(Api& api);

} // namespace clew::adventure
