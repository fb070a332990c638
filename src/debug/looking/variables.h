#pragma once

// Scripts' frames and variables, at any point of a tick. Pointers into a waiting task last until the next allocation.

#include "debug/running/points.h"

namespace clew::debug {

struct Frame {
    FrameId id;
    u32 pc = 0;
    Value* registers = nullptr;
    u32 count = 0;
};
using Frames = std::vector<Frame>;

/// These are from the innermost.
Frames runningFrames(Tick& tick);
/// A running task's frames go on into those of whatever started it.
Frames framesOf(Tick& tick, const Frames& running, Id<Task> task);
std::optional<Frame> findFrame(Tick& tick, const Frames& running, FrameId id);

struct Variable {
    std::string_view name;
    u32 script = 0;
    const luawe::Variable* declared = nullptr; ///< Null for a global.
    Value value;
    Value cell;               ///< If it is in one.
    Value* storage = nullptr; ///< Null if it cannot be set.
};

/// In the order of their declarations, without those that others hide.
std::vector<Variable> localsOf(Tick& tick, const Frame& frame);
std::vector<Variable> upvaluesOf(Tick& tick, const Frame& frame);
/// A file's globals, and those of its outermost locals that still exist: all while its body has not ended, and
/// afterwards those that a living function uses.
std::vector<Variable> variablesOfFile(Tick& tick, const Frames& running, u32 script);

/// What a name means, as far as the code alone can say.
struct Meaning {
    u32 script = 0;
    const luawe::Variable* local = nullptr;
    std::optional<u32> global; ///< Its slot.
};
/// It looks in the scopes around `pc`, in that file, among the builtins, and then in the other files, the main one
/// first. A builtin, and a name that is nowhere, mean nothing.
std::optional<Meaning> meaningOf(const luawe::Program& program, u32 mainScript, u32 pc, std::string_view name);
/// Nothing if no frame or function has that local now. `frame` may be null.
std::optional<Variable> findLocal(Tick& tick, const Frames& running, const Frame* frame, u32 script, u32 declaredAt);

/// Whether it is one of the game's own, and not the engine's or a line of the console.
bool isAuthors(const luawe::Program::Script& script);
bool isStory(const luawe::Program::Script& script);
inline const luawe::Program::Script& scriptAt(const luawe::Program& program, u32 pc) {
    return program.scripts[program.functionAt(pc)->script];
}

} // namespace clew::debug
