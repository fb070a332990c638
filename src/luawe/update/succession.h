#pragma once

// Old scripts linked beside the new ones, and what became of each of their parts.

#include "luawe/code/program.h"
#include "luawe/update/match.h"

#include <set>

namespace clew::luawe {

struct Constructors;

/// Its files are the Program's scripts.
struct Succession {
    std::map<u32, Matches> scripts;
    std::unordered_map<u32, u32> functions;
    std::map<u32, u32> replaced; ///< From each changed script of the version before to the one that took its place.
    std::set<u32> changed;       ///< The scripts that no old one is the same as.
    Renames fields;              ///< Those whose old names the game no longer has anywhere.
    Renames texts;               ///< The strings that have been edited since the version before.
    /// By a new local's key: a function that runs only its declaration. It takes the registers below that, and leaves
    /// what it declares in a table, which is one more upvalue than the local's own function has.
    std::unordered_map<u64, u32> initialisers;
};

/// A copy of `current` that also has old scripts. Those that it has already are left out. `replaced` are all the
/// scripts of the version before it, and are compared with it together. Each of `older` is compared only with its
/// namesake, so that the outcome does not depend on which others are still in use. `constructors` is given those of
/// `replaced`.
std::shared_ptr<Program> withRetired(const Program& current, std::span<const Source> replaced,
    std::span<const Source> older, Constructors* constructors = nullptr);

/// Null for a function that is not retired, and for one that is gone.
const FunctionCode* successorOf(const Program& program, const FunctionCode& function);
/// Whether a retired instruction is among statements whose order has changed. In the new code, a frame that is stopped
/// there would do one of them twice, or never. In a loop it would be the same at each round's wait, so the loop has a
/// Rejoin to move at.
bool isReordered(const Program& program, u32 pc);
/// In a script that is not retired, these two give what they are given.
std::optional<NodeId> successorOf(const Program& program, NodeId node);
std::optional<LocalId> successorOf(const Program& program, LocalId local);

} // namespace clew::luawe
