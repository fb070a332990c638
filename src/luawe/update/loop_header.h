#pragma once

#include "luawe/vm/frames.h"

namespace clew::luawe {

/// What the head of a numeric `for` would give if it ran again now. A part that calls a function is unknown.
struct LoopHeader {
    std::optional<Value> start;
    std::optional<Value> limit;
    std::optional<Value> step;
    Value counted; ///< The list whose length is the limit, or nil.
};

/// The ForPrepare of each numeric loop that an instruction is in.
std::vector<u32> numericLoopsAround(const Program& program, u32 pc);

using FieldReader = std::function<Value(Value table, Value key)>;
/// It runs no script, and reads tables only by `field`.
LoopHeader readLoopHeader(
    const Memory& memory, const Program& program, const StoppedFrame& frame, u32 prepare, const FieldReader& field);
/// Whether the body looks its counter up in a table that goes as far as one limit, but not as far as the other.
bool outrunsTable(
    const Memory& memory, const Program& program, const StoppedFrame& frame, u32 prepare, Value oldLimit, Value limit);

} // namespace clew::luawe
