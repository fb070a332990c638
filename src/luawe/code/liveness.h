#pragma once

#include "luawe/code/bytecode.h"

#include <bitset>

namespace clew::luawe {

using Registers = std::bitset<256>;

/// For each instruction, the registers whose values may still be read by it or after it. A stopped frame's
/// other registers hold leftovers, which must not reach a hash. It goes on from where `live` ends.
void findLiveRegisters(
    std::span<const Instruction> code, std::span<const FunctionCode> functions, std::vector<Registers>& live);
/// Of an instruction in its place in the code.
Registers registersReadBy(const Instruction* in, std::span<const FunctionCode> functions);

} // namespace clew::luawe
