#pragma once

#include "sim/tick.h"

namespace clew::debug {

/// On one line, with tables opened to `depth`. It runs no script and changes nothing, which tostring may.
std::string summaryOf(Tick& tick, Value value, int depth = 1);
/// With commas between them.
std::string summaryOf(Tick& tick, std::span<const Value> values);
/// The same for a described object.
std::string summaryOf(Tick& tick, const Type& type, const void* object);

/// As its author knows it.
std::string nameOf(const luawe::Program& program, const luawe::FunctionCode& function);
/// As a script would write it, in valid UTF-8 whatever its bytes.
std::string literalOf(std::string_view text);
/// Whether it can follow a dot.
bool isIdentifier(std::string_view text);

} // namespace clew::debug
