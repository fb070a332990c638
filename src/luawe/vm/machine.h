#pragma once

#include "luawe/code/bytecode.h"
#include "luawe/vm/host.h"

namespace clew::luawe {

/// The part of a Vm that compiled code reads and writes, by offset.
struct Machine {
    /// A function that has called another. The running one is `pc_` and `base_`.
    struct Frame {
        const Instruction* pc;
        Value* base;
    };
    static constexpr u32 cellCount = 512;

    const Instruction* pc_ = nullptr;
    Value* base_ = nullptr;
    Value* top_ = nullptr;   ///< Past the last value in use, whenever C++ is running.
    Value* limit_ = nullptr; ///< A frame may begin up to here without more of the stack being cleared.
    Frame* frame_ = nullptr; ///< Past the last frame.
    Frame* frameLimit_ = nullptr;
    i64 work_ = 0;

    // Copies, which are right only while compiled code runs.
    char* heap_ = nullptr;
    Value* globals_ = nullptr;
    Heap::Hole* hole_ = nullptr;
    u32 isMarking_ = 0;
    u32 isTraced_ = 0;
    Records records_;

    /// Where a step through a table leaves what it found.
    Entry pair_;
    Cursor cursor_;
    /// For the values that the processor has no registers for, and all that an exit needs.
    u64 cells_[cellCount];
};

} // namespace clew::luawe
