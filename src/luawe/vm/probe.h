#pragma once

#include "core/diagnostic.h"
#include "luawe/heap/value.h"

namespace clew::luawe {

class Memory;
class Vm;

/// A frame of a script's function, in place on the Vm's stack or in a stopped thread.
struct LiveFrame {
    u32 pc = 0; ///< The instruction that it is in, or is about to run.
    Value* registers = nullptr;
    u32 count = 0; ///< Of those that it has there.
    Value task;    ///< The thread of the task that it runs in, or nil.
    u32 depth = 0; ///< How many frames of any sort it is above the start of that.
};

/// A debugger's view of a Vm. Unlike an Observer it stands in for nothing, and can leave compiled code running.
class Probe {
public:
    /// Before any script runs.
    virtual void attach(Vm& vm) = 0;
    /// Before each instruction that is interpreted, a stub's too. It may run scripts.
    virtual void before(Vm& vm, u32 pc) = 0;
    /// Nothing has caught an error, and its frames are still there.
    virtual void fails(Vm& /*vm*/, const Diagnostic& /*failure*/) {}
    /// The host begins a part of its own work, which it numbers.
    virtual void enters(Vm& /*vm*/, u8 /*phase*/) {}
    /// What is not marked is about to be freed.
    virtual void sweeps(Vm& /*vm*/) {}

protected:
    ~Probe() = default;
};

} // namespace clew::luawe
