#pragma once

#include "luawe/bytecode.h"

#include <bitset>

namespace clew::luawe {

using Registers = std::bitset<256>;

/// For each instruction, the registers whose values may still be read by it or after it. A stopped frame's
/// other registers hold leftovers, which must not reach a save or a hash.
std::vector<Registers> findLiveRegisters(std::span<const Instruction> code, std::span<const FunctionCode> functions);

} // namespace clew::luawe
