#pragma once

#include "solver/tracing/tracer.h"

namespace clew::solver {

/// Has the tracer doubt the first thing that could change the game by other means than commands and timers: a key, a
/// widget or a touch that a script minds.
void doubtOtherMeans(Tick& tick, Tracer& tracer);
/// The instruction that a task is stopped in or, for a timer, begins with. 0 for a step.
u32 siteOfTask(Tick& tick, const Task& task);

} // namespace clew::solver
