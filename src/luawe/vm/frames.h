#pragma once

// A stopped thread's frames, taken apart and named by their places in the source.

#include "luawe/code/program.h"
#include "luawe/vm/probe.h"

namespace clew::luawe {

/// In a local whose value a save did not keep, because the code of its day had no more use for it.
constexpr Value forgotten(Tag::Marker, ~0U);

struct StoppedFrame {
    u32 pc = 0;     ///< The instruction that it is in.
    Value function; ///< Its closure. For a stub, its first register if that is not its callee's.
    std::vector<Value> extras;
    std::vector<Value> registers;
};

/// From the outermost. A thread that is not stopped has none.
std::vector<StoppedFrame> framesOf(const Memory& memory, const Program& program, Value thread);
/// The same in place and from the innermost, without the stubs. They are good until the next allocation.
std::vector<LiveFrame> liveFramesOf(const Memory& memory, const Program& program, Value thread);
/// Lays the frames out as the calls that made them would have.
void setFrames(Memory& memory, const Program& program, Value thread, std::span<const StoppedFrame> frames);
/// How many registers a frame has while it is stopped in a function's instruction.
u32 registersAt(const Program& program, u32 pc);

/// A register of a stopped frame.
struct Register {
    u8 slot = 0;
    Holding holding;
    bool isLive = false;
    const Variable* local = nullptr;
    i32 constant = -1;
};

/// The locals that are in scope at an instruction, and the temporaries that are live, from the lowest.
std::vector<Register> registersNamedAt(const Program& program, u32 pc);
/// The first of those alone.
std::vector<const Variable*> localsAt(const Program& program, u32 pc);

/// An instruction that a frame can be stopped in.
struct Stop {
    Extent node;
    bool isCall = true;
    u32 turn = 0; ///< Among the node's calls, or its other such instructions.
};

Stop stopAt(const Program& program, u32 pc);
std::optional<u32> findStop(const Program& program, const FunctionCode& function, const Stop& stop);

/// The instructions from a jump's target to that jump, when it goes backward.
struct Loop {
    u32 first = 0;
    u32 last = 0;

    [[nodiscard]] bool holds(u32 pc) const { return pc >= first && pc <= last; }
};
/// One that is inside another comes before it.
std::vector<Loop> loopsOf(const Program& program, const FunctionCode& function);

/// A closure of the function whose upvalues are all nil, with room for at least `room` of them.
Value emptyClosure(Memory& memory, const FunctionCode& function, size_t room = 0);

} // namespace clew::luawe
