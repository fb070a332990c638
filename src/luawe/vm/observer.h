#pragma once

#include "luawe/code/bytecode.h"
#include "luawe/heap/memory.h"

namespace clew::luawe {

class Call;

/// Sees each instruction and each native of a Vm, and may stand in for them. A Vm with none runs at its full speed.
class Observer : public TableObserver {
public:
    /// Before an instruction of a script. Gives null to have it run, or else does its work and gives the next.
    /// `top` is the end of the values that the last instruction left, for one that takes them all.
    virtual const Instruction* before(const Instruction* pc, Value* registers, Value* top) = 0;
    /// In place of the native's body.
    virtual int call(Call& call) = 0;
    /// A script's results are about to go to C++.
    virtual void returns(std::span<Value> results) = 0;

protected:
    ~Observer() = default;
};

} // namespace clew::luawe
