#pragma once

#include "luawe/vm/call.h"

namespace clew::luawe {

/// Defines the core libraries.
void openLibraries(Program& program);

void openBase(Program& program);
void openBits(Program& program);
void openBuffer(Program& program);
void openCoroutine(Program& program);
void openDebug(Program& program);
void openMath(Program& program);
void openString(Program& program);
void openTable(Program& program);
void openUtf8(Program& program);
void openVector(Program& program);

// The larger parts of the string library.
int stringFormat(Call& call);
std::vector<Native> patternFunctions(Program& program);
std::vector<Native> packFunctions();

/// Wraps round modulo 2^32.
inline u32 toBits(double x) {
    if (!(std::fabs(x) < 0x1p62)) x = std::isfinite(x) ? std::fmod(x, 0x1p32) : 0;
    return static_cast<u32>(static_cast<i64>(x));
}

/// A position in a string of `length` bytes, where a negative one counts from the end.
constexpr i64 fromEitherEnd(i64 position, size_t length) {
    return position >= 0 ? position : std::max<i64>(position + static_cast<i64>(length) + 1, 0);
}

} // namespace clew::luawe
