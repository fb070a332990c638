#pragma once

#include "luawe/bytecode.h"

namespace clew::luawe {

/// Whether every statement begins with a Reach.
enum class Coverage : u8 { Off, On };

/// Gives the first mistake in the file, or its bytecode.
Result<Chunk> compile(Source source, Coverage coverage = Coverage::Off);

/// The same tokens on the same lines. The text must compile.
std::string withoutComments(std::string_view text);

} // namespace clew::luawe
