#pragma once

#include "luawe/jit/feedback.h"
#include "luawe/jit/ir/ir.h"

namespace clew::luawe::jit {

/// The code that has been seen to run from `entry`, with the calls that are worth inlining. It adds to `effort` the
/// nodes that it made, kept or not. It may be too large.
std::optional<Region> translate(const Program& program, Host& host, const Feedback* feedback, u32 entry, i64& effort);

} // namespace clew::luawe::jit
