#pragma once

// Scripts' variables by their names, in a World between ticks.

#include "sim/tick.h"

namespace clew::editor {

struct ScriptVariable {
    std::string_view name;
    u32 script = 0;
    Value value;
    Value* storage = nullptr; ///< Good until the next allocation. It is null for one that its script never assigns.
};

struct StoppedFrame {
    std::string function;
    Diagnostic place;
    std::vector<ScriptVariable> variables;
};

/// Those of a waiting task, from the innermost.
std::vector<StoppedFrame> framesOf(Tick& tick, Value thread);

/// Each file's globals, and those of its outermost locals that still exist: all while its body is waiting, and
/// afterwards those that a living function uses. The main script's come first.
std::vector<ScriptVariable> fileVariables(Tick& tick);

/// On one line, with tables opened to `depth`. It runs no script.
std::string summaryOf(Tick& tick, Value value, int depth);

} // namespace clew::editor
