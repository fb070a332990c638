#pragma once

// A snapshot's tasks and their calls, as an author reads them.

#include "debug/looking/snapshot.h"

namespace clew::debug {

struct TaskInfo {
    Id<Task> id;
    std::string name; ///< Its function, its thing if it has one, and where it is.
};
/// Those that run a script.
std::vector<TaskInfo> tasksOf(Snapshot& snapshot);
/// Nobody if the engine is running, or has called a function outside any task.
Id<Task> runningTaskOf(Snapshot& snapshot);

struct CallInfo {
    std::string name;
    Context context;
    const luawe::Program::Script* script = nullptr; ///< It lasts as long as the snapshot.
    u32 line = 0;
    u32 column = 0;
};
/// From the innermost.
std::vector<CallInfo> callsOf(Snapshot& snapshot, Id<Task> task);

} // namespace clew::debug
