#pragma once

#include "luawe/code/bytecode.h"

namespace clew::luawe {

/// Whether every statement begins with a Reach.
enum class Coverage : u8 { Off, On };

/// Gives the first mistake in the file, or its bytecode.
Result<Chunk> compile(const Source& source, Coverage coverage = Coverage::Off);

struct Tree;
/// The second half of that, for a source that has been parsed. It uses the tree up.
Result<Chunk> generate(const Source& source, Tree& tree, Coverage coverage = Coverage::Off);
/// What will be its Chunk's.
u64 digestOf(const Tree& tree, std::string_view text);

/// The same tokens on the same lines. The text must compile.
std::string withoutComments(std::string_view text);

} // namespace clew::luawe
