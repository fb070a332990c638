#pragma once

// What compiled code calls. Nothing here throws. An object is given by its offset, and a value by its bits.

#include "luawe/jit/ir/ir.h"
#include "luawe/vm/machine.h"

namespace clew::luawe {
class Vm;
}

namespace clew::luawe::jit {

struct Runtime {
    /// A function that cannot do what is asked gives this, and has changed nothing. The interpreter then does it.
    static constexpr u32 refused = 2;

    // These three may run scripts. They need the frames and their live registers to be on the stack.
    /// Interprets one instruction. It has returned if `next` is then the next one of the same frame.
    static Outcome step(Machine* machine, const Instruction* pc, Value* base, const Instruction* next);
    /// The same for a Call, and quicker if that is not of a closure.
    static Outcome call(Machine* machine, const Instruction* pc, Value* base);
    /// The same for an instruction that the interpreter has no shortcut for.
    static Outcome slow(Machine* machine, const Instruction* pc, Value* base, const Instruction* next);

    // Each of these gives the offset of a key's value, or else 0, where the heap has a nil.
    static u32 locate(Machine* machine, u32 table, u64 key);
    static u32 locateField(Machine* machine, u32 table, u32 name);
    /// Through __index tables. It may refuse.
    static u32 locateInherited(Machine* machine, u32 table, u32 name);

    /// Gives 0 when the collector is due, or the memory has run out.
    static u32 allocate(Machine* machine, u32 bytes);
    /// As an assignment, where no __newindex has a say. It may refuse.
    static u32 assign(Machine* machine, u32 table, u64 key, u64 value);
    static u32 assignField(Machine* machine, u32 table, u32 name, u64 value);
    /// Makes room for one more item, and gives the array. It may refuse.
    static u32 growArray(Machine* machine, u32 table);
    /// Shortens the array to its last item that is not nil.
    static void trimArray(Machine* machine, u32 table);
    static void shade(Machine* machine, u64 value);
    /// Steps a loop over a table, into the Machine's pair and cursor. Gives twice its work, plus 1 if it found a pair.
    static u32 advance(Machine* machine, u32 table, u32 cursor, u32 stopsAtNil);

    // Each of these gives 0 or 1, or refuses.
    static u32 equal(Machine* machine, u64 a, u64 b);
    static u32 stringIsLess(Machine* machine, u32 a, u32 b);

    /// As math.random, with no arguments if `low` is above `high`. It refuses with a NaN.
    static double random(Machine* machine, i32 low, i32 high);

    static u64 peek(Machine* machine, u64 handle, u64 key, u8* hint);
    static void showRecords(Machine* machine);
    static void recordChanged(Machine* machine, u64 handle);
    static void reach(Machine* machine, u32 pc);

private:
    static Vm& vmOf(Machine* machine);
    template <class Run> static Outcome guarded(Vm& vm, const Instruction* next, const Value* base, Run run);
    template <class Change> static u32 allocating(Machine* machine, u32 refusal, Change change);
};

} // namespace clew::luawe::jit
